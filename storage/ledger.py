"""What has been spent today, and promised, by every process that shares the data folder.

It is a file of its own, so that neither deleting a guild's data nor restoring it resets a cap.
"""

from dataclasses import dataclass
from pathlib import Path

from storage.database import Database, Scope

FILE = "spending.db"
_SCRIPTS = {
    1: """CREATE TABLE spent (
              day     INTEGER NOT NULL,
              guild   TEXT NOT NULL,
              dollars REAL NOT NULL,
              PRIMARY KEY (day, guild)
          ) STRICT, WITHOUT ROWID;
          CREATE TABLE holds (
              id      INTEGER PRIMARY KEY AUTOINCREMENT,
              day     INTEGER NOT NULL,
              guild   TEXT NOT NULL,
              dollars REAL NOT NULL,
              expires REAL NOT NULL
          ) STRICT"""
}


@dataclass(frozen=True)
class Tally:
    spent: float
    """With the holds that have expired: their process died, and what they cost is unknown."""
    held: float
    """The most that the calls in flight can cost."""


def open_in(data: Path) -> Database:
    return Database(data / FILE, _SCRIPTS)


async def tally(db: Scope, day: int, now: float, guild: str | None = None) -> Tally:
    """One guild's, or that of all."""
    rows = await db.all(
        """SELECT total(iif(expires <= :now, dollars, 0)), total(iif(expires > :now, dollars, 0))
           FROM (SELECT day, guild, dollars, 0 AS expires FROM spent
                 UNION ALL SELECT day, guild, dollars, expires FROM holds)
           WHERE day = :day AND guild = coalesce(:guild, guild)""",
        day=day,
        now=now,
        guild=guild,
    )
    return Tally(*rows[0])


async def hold(tx: Scope, day: int, guild: str, dollars: float, expires: float) -> int:
    for table in ("spent", "holds"):
        await tx.run(f"DELETE FROM {table} WHERE day < :day - 1", day=day)
    sql = "INSERT INTO holds VALUES (NULL, :day, :guild, :dollars, :expires) RETURNING id"
    return int(await tx.value(sql, day=day, guild=guild, dollars=dollars, expires=expires))


async def settle(tx: Scope, number: int, dollars: float) -> None:
    """Put what a call did cost in the place of its hold."""
    await tx.run(
        """INSERT INTO spent SELECT day, guild, :dollars FROM holds WHERE id = :id
           ON CONFLICT DO UPDATE SET dollars = dollars + :dollars""",
        id=number,
        dollars=dollars,
    )
    await tx.run("DELETE FROM holds WHERE id = :id", id=number)


async def spend(tx: Scope, day: int, guild: str, dollars: float) -> None:
    await tx.run("DELETE FROM spent WHERE day < :day - 1", day=day)
    await tx.run(
        """INSERT INTO spent VALUES (:day, :guild, :dollars)
           ON CONFLICT DO UPDATE SET dollars = dollars + :dollars""",
        day=day,
        guild=guild,
        dollars=dollars,
    )
