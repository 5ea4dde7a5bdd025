"""Keys that are regular expressions, written /like this/i."""

import math
import re
from collections.abc import Iterator
from typing import Any

import regex

LONGEST = 1000
MOST_REPEATS = 2000
DEEPEST_GROUP = 6
_PROBE_LENGTH = 200
_PROBE_RUNS = 8

_WRITTEN = re.compile(r"/(.+)/([dgimsuvy]*)", re.DOTALL)
_FLAGS = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
_LITERAL = re.compile(r"\\.|\[\^?(?:\\.|[^\]\\])+\]", re.DOTALL)

Pattern = Any
"""The `regex` module's, which has no type of its own to name."""


class Malformed(ValueError):
    """Not a pattern at all, as against one that would cost too much."""


def is_pattern(key: str) -> bool:
    return bool(_WRITTEN.fullmatch(key))


def compiled(key: str) -> Pattern:
    """Raises a `ValueError` that says what is wrong with it."""
    body, _, letters = key[1:].rpartition("/")
    # Compiling has no time-out, and writes each repeat out in full.
    if len(body) > LONGEST:
        raise ValueError(f"is over the limit of {LONGEST:,} characters")
    if _is_vast(body):
        raise ValueError("repeats or nests too much to be matched quickly")
    try:
        flags = sum(_FLAGS.get(letter, 0) for letter in set(letters))
        return regex.compile(body, flags, cache_pattern=False)
    except (regex.error, OverflowError, RecursionError, KeyError, ValueError) as error:
        raise Malformed(f"is not a valid pattern ({error})") from None


def probes(key: str) -> Iterator[str]:
    """Texts that nearly match over and over, which is what makes a careless pattern hang."""
    runs = re.findall(r"\w+", re.sub(r"\\[A-Za-z]", " ", key.rpartition("/")[0]))
    own = dict.fromkeys(part for run in runs for part in (run, run[0]))
    for run in ("a", "1", " ", "a ", *list(own)[:_PROBE_RUNS]):
        yield (run * _PROBE_LENGTH)[:_PROBE_LENGTH] + "\n\x00"


def _is_vast(body: str) -> bool:
    bare = _LITERAL.sub("x", body)
    # Comments and verbose mode, which JavaScript lacks, could hide a repeat from this reading.
    if re.search(r"\(\?(?:#|[a-zA-Z0-9-]*x)", bare):
        return True
    depth = 0
    for character in bare:
        depth += (character == "(") - (character == ")")
        if depth > DEEPEST_GROUP:
            return True
    least = (int(count) or 1 for count in re.findall(r"\{(\d+)", bare))
    return math.prod(least) > MOST_REPEATS
