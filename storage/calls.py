"""The log of model calls: figures, never prompts."""

from dataclasses import dataclass

from storage.database import Scope


@dataclass(frozen=True)
class Call:
    at: float
    role: str
    model: str
    input: int
    cache_read: int
    cache_write: int
    output: int
    dollars: float
    seconds: float
    ok: bool


async def add(tx: Scope, call: Call) -> None:
    await tx.run(
        """INSERT INTO calls VALUES (NULL, :campaign, :at, :role, :model, :input, :cache_read,
           :cache_write, :output, :dollars, :seconds, :ok)""",
        **vars(call),
    )


async def of_campaign(db: Scope) -> list[Call]:
    rows = await db.all(
        """SELECT at, role, model, input, cache_read, cache_write, output, dollars, seconds, ok
           FROM calls WHERE campaign = :campaign ORDER BY id"""
    )
    return [Call(*row) for row in rows]
