"""What players have yet to be told: posts that could not reach them, and commands under way."""

from storage.database import Scope
from storage.posts import StoredPost


async def waiting(db: Scope, player: str, limit: int) -> tuple[list[StoredPost], bool]:
    """The oldest posts in an inbox, and whether there are more."""
    rows = await db.all(
        """SELECT id, round, message, body FROM posts WHERE campaign = :campaign
           AND recipient = :player AND in_inbox ORDER BY id LIMIT :limit + 1""",
        player=player,
        limit=limit,
    )
    return [StoredPost(*row) for row in rows[:limit]], len(rows) > limit


async def mark_read(tx: Scope, posts: list[int]) -> None:
    sql = "UPDATE posts SET in_inbox = 0 WHERE campaign = :campaign AND id = :id"
    await tx.many(sql, ({"id": post} for post in posts))


async def begin_command(tx: Scope, request: str, channel: str, letter: str) -> None:
    sql = "INSERT INTO unfinished VALUES (:request, :channel, :letter)"
    await tx.run(sql, request=request, channel=channel, letter=letter)


async def end_command(tx: Scope, request: str) -> None:
    await tx.run("DELETE FROM unfinished WHERE request = :request", request=request)


async def unfinished(db: Scope, channel: str) -> dict[str, str]:
    """Letters by request, oldest first."""
    sql = "SELECT request, letter FROM unfinished WHERE channel = :channel ORDER BY rowid"
    return {row["request"]: row["letter"] for row in await db.all(sql, channel=channel)}


async def channels_with_unfinished(db: Scope) -> list[str]:
    return [row["channel"] for row in await db.all("SELECT DISTINCT channel FROM unfinished")]
