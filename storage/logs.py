"""Game logs: JSON Lines, a message a line, read as a stream."""

import codecs
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.errors import Refusal
from game.text import clean

LARGEST_LOG = 500 * 2**20
LONGEST_LINE = 2**20
LAST_DAY = 1_000_000


@dataclass(frozen=True)
class LogLine:
    """One message of a past campaign. Readers of other formats produce these too."""

    speaker: str
    text: str
    id: str | None = None
    day: int | None = None
    scene: str | None = None
    """Any label. A new scene begins wherever it changes."""
    to: str = ""
    kind: str = ""
    place: str = ""


def is_log(path: Path) -> bool:
    """Whether the file opens like a game log, even a broken one."""
    with _open(path) as file:
        head = file.read(4096).lstrip()
    first = head.partition("\n")[0].casefold()
    return first.startswith("{") and ('"speaker"' in first or '"text"' in first)


def read_log(path: Path, name: str = "") -> Iterator[LogLine]:
    """The log's messages. Raises a `Refusal` that names the first bad line when it gets there."""
    name = name or path.name
    if path.stat().st_size > LARGEST_LOG:
        raise Refusal(f"{name} is over the limit of {LARGEST_LOG >> 20} MB for a game log.")
    with _open(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            # Logs joined end to end have a byte-order mark at each seam, and DOS ends with ^Z.
            if line.strip().strip("\ufeff\x1a"):
                try:
                    yield _parse(line)
                except ValueError as fault:
                    raise Refusal(f"{name}, line {number}: {fault} Nothing was imported.") from None


def _open(path: Path) -> io.TextIOWrapper:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    # Bad bytes are kept as surrogates, so that the line which holds them can be named.
    wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
    return path.open(encoding=encoding, errors="replace" if wide else "surrogateescape")


def _parse(line: str) -> LogLine:
    fields = _fields(line)
    for required in ("speaker", "text"):
        if fields.get(required) is None:
            raise ValueError(f"it has no “{required}”.")
    return LogLine(
        speaker=" ".join(_text(fields, "speaker").split()),
        text=_text(fields, "text"),
        id=_text(fields, "id") or None,
        day=_day(_text(fields, "day")),
        scene=_text(fields, "scene") or None,
        to=" ".join(_text(fields, "to").split()),
        kind=_text(fields, "kind").casefold(),
        place=_text(fields, "place"),
    )


def _fields(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is over {LONGEST_LINE:,} characters. A log has one message a line.")
    try:
        line.encode()
        value = json.loads(line.strip().strip("\ufeff\x1a"), strict=False)
    except UnicodeEncodeError:
        raise ValueError("it is not UTF-8. Save the file as UTF-8 and try again.") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg}, column {error.colno}).") from None
    except RecursionError:
        raise ValueError("it is nested too deeply.") from None
    if not isinstance(value, dict):
        raise ValueError('it should be an object, like {"speaker": "Ada", "text": "Hello."}.')
    return {key.strip().casefold(): item for key, item in value.items()}


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if isinstance(value, bool | list | dict):
        raise ValueError(f"“{key}” should be text or a number.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else clean(str(value))


def _day(text: str) -> int | None:
    if not text:
        return None
    if not (text.isdecimal() and len(text) < 10 and int(text) <= LAST_DAY):
        raise ValueError(f"“day” should be a whole number up to {LAST_DAY:,}, not “{text[:40]}”.")
    return int(text)
