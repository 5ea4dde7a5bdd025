"""The archive's format: a zip of a manifest, and a file of JSON Lines for each table."""

from typing import Literal

from pydantic import BaseModel, NonNegativeInt, PositiveInt

NAME = "rushlight.json"
VERSION = 1
"""Of this layout. What the tables hold is versioned apart, by the number of the migration."""
NOTICE = (
    "This archive holds everything: whispers, secrets, the mystery's solution and the players' "
    "Discord ids. Keep it private."
)


class Contents(BaseModel, frozen=True):
    columns: tuple[str, ...]
    rows: NonNegativeInt


class Manifest(BaseModel, frozen=True):
    format: Literal["rushlight-archive"]
    version: PositiveInt
    notice: str
    migration: PositiveInt
    guild: str
    tables: dict[str, Contents]


def member(table: str) -> str:
    return f"tables/{table}.jsonl"
