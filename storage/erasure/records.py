"""Taking a player out of any row, whatever its table, and out of the JSON in it."""

import json
from dataclasses import dataclass
from typing import Any

from storage.erasure.quotes import Quotes

OWNERS = ("player", "recipient", "proposer")
"""A row or a record whose field of this name is the player's id is theirs, and goes whole."""
_PLAYERS = frozenset({"players", "yes", "no", "pings", "failed", "to", "gm", *OWNERS})
_PROSE = frozenset(
    {"text", "summary", "keywords", "was", "quote", "before", "after", "words", "label", "title"}
    | {"subject", "value", "target", "about", "topic", "reasons", "condition", "old", "new"}
)
"""Prose even when it is one word. Elsewhere one word is a kind or a status, and must stay."""
_NAMES = frozenset({"sheet", "command", "key", "who", "name", "place", "members", "message"})
_DISCORD_ID_DIGITS = 15
NOBODY = "0"


@dataclass(frozen=True)
class Eraser:
    player: str
    quotes: Quotes

    def row(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        """The row without them, or None if it is theirs."""
        records = {column: _parsed(value) for column, value in fields.items()}
        if any(map(self._is_theirs, (fields, *records.values()))):
            return None
        erased = dict(fields)
        for column, record in records.items():
            if (kept := self._value(column, record)) != record:
                is_json = record is not fields[column]
                erased[column] = json.dumps(kept, ensure_ascii=False) if is_json else kept
        return erased

    def without_id(self, text: str) -> str:
        """A Discord id goes even from a mention in another's words. A terminal's id is a name."""
        is_discords = self.player.isdecimal() and len(self.player) >= _DISCORD_ID_DIGITS
        return text.replace(self.player, NOBODY) if is_discords else text

    def _is_theirs(self, record: Any) -> bool:
        return isinstance(record, dict) and any(record.get(key) == self.player for key in OWNERS)

    def _value(self, key: str, value: Any) -> Any:
        if isinstance(value, dict) and key not in _NAMES:
            return {k: self._value(k, v) for k, v in value.items()}
        if isinstance(value, list):
            kept = (v for v in value if not (key in _PLAYERS and v == self.player))
            return [self._value(key, v) for v in kept if not self._is_theirs(v)]
        if not isinstance(value, str):
            return value
        if key in _PLAYERS:
            return NOBODY if value == self.player else value
        is_prose = key in _PROSE or (key not in _NAMES and (" " in value or not value.isascii()))
        return self.without_id(self.quotes.derived(value) if is_prose else value)


def _parsed(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(("{", "[", '"')):
        try:
            return json.loads(value)
        except ValueError:
            return value
    return value
