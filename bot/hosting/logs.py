"""The served bot's log. It holds ids and figures, and neither keys nor anyone's words."""

import json
import logging
import sys
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

_CHATTY = ("apscheduler", "discord", "httpx2", "huggingface_hub")


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool, secrets: Iterable[str]) -> None:
        super().__init__()
        self._as_json, self._secrets = as_json, [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        for secret in self._secrets:
            message = message.replace(secret, "[secret]")
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        trace = _trace(record.exc_info[1] if record.exc_info else None)
        if not self._as_json:
            return "\n  ".join([f"{time} {record.levelname} {record.name}: {message}", *trace])
        entry: dict[str, Any] = {"time": time, "level": record.levelname, "logger": record.name}
        entry |= {"message": message} | ({"trace": trace} if trace else {})
        return json.dumps(entry, ensure_ascii=False)


def _trace(error: BaseException | None) -> list[str]:
    """Where it was raised, and its type. An exception's own message may quote the story."""
    lines: list[str] = []
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        lines[:0] = [*places, f"{type(error).__module__}.{type(error).__qualname__}"]
        error = error.__cause__ or error.__context__
    return lines


def begin(style: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    as_json = style == "json" or (style == "auto" and not sys.stderr.isatty())
    handler.setFormatter(Formatter(as_json, secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
