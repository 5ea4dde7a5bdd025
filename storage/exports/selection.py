"""How much of a campaign is wanted."""

import re
from dataclasses import dataclass
from typing import Literal

from game.errors import Refusal

Format = Literal["html", "md", "jsonl", "archive"]
_DAY = r"(\d{1,9})"


@dataclass(frozen=True)
class Selection:
    first: int = 0
    last: int = 10**9
    spoilers: bool = False
    """Also whispers, private memories, and what the party has yet to find out."""


def select(days: str, today: int, spoilers: bool) -> Selection:
    """From `7`, `3-7`, `3-`, `last 5`, `today`, or nothing for all."""
    text = re.sub(r"^days?\s*|\s*days?$", "", days.strip().casefold().replace("today", str(today)))
    if text in ("", "all"):
        return Selection(spoilers=spoilers)
    if found := re.fullmatch(rf"last\s*{_DAY}", text):
        first, last = today - int(found[1]) + 1, today
    elif found := re.fullmatch(rf"{_DAY}?\s*(?:[-–—]|\.\.|to)\s*{_DAY}?", text):
        first, last = int(found[1] or 0), int(found[2] or max(today, int(found[1] or 0)))
    elif re.fullmatch(_DAY, text):
        first = last = int(text)
    else:
        raise Refusal(f"“{days[:40]}” is not a run of days. Write `7`, `3-7`, `3-` or `last 5`.")
    if first > last:
        raise Refusal(f"“{days[:40]}” holds no day. Put the earlier day first, as in `3-7`.")
    if first > today:
        raise Refusal(f"The campaign has only reached day {today}.")
    return Selection(first, last, spoilers)
