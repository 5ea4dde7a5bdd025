"""One table for all that anyone said or did. Every history is a query on it."""

import json
from collections.abc import Sequence
from dataclasses import replace

from game.messages import Message
from storage import circles
from storage.database import Row, Scope
from storage.packing import unpack

SELECT = """SELECT m.*, c.members, c.private_to FROM messages m
            JOIN circles c ON c.campaign = m.campaign AND c.id = m.circle
            WHERE m.campaign = :campaign"""


def message(row: Row) -> Message:
    """From a row of `SELECT`."""
    values = dict(row)
    del values["campaign"], values["circle"]
    witnesses = circles.witnesses(values.pop("members"), values.pop("private_to"))
    values["text"] = unpack(values["text"])
    return Message(**values, witnesses=witnesses)


async def add(tx: Scope, new: Sequence[Message], round_id: int) -> list[Message]:
    """Store the messages, and return them with their ids."""
    if not new:
        return []
    last = await tx.value("SELECT coalesce(max(id), 0) FROM messages WHERE campaign = :campaign")
    stored = [replace(m, id=last + n, round=round_id) for n, m in enumerate(new, 1)]
    ids = {w: await circles.intern(tx, w) for w in dict.fromkeys(m.witnesses for m in new)}
    await tx.many(
        """INSERT INTO messages VALUES (:campaign, :id, :round, :circle, :day, :scene, :place,
           :kind, :speaker, :who, :addressee, :source_id, :text)""",
        ({**vars(m), "circle": ids[m.witnesses]} for m in stored),
    )
    return stored


async def in_scene(db: Scope, scene: int) -> list[Message]:
    """The scene's public messages, in order."""
    sql = f"{SELECT} AND m.scene = :scene AND c.private_to = '' ORDER BY m.id"
    return [message(row) for row in await db.all(sql, scene=scene)]


async def latest(db: Scope, limit: int) -> list[Message]:
    """The latest public messages, oldest first."""
    sql = f"{SELECT} AND c.private_to = '' ORDER BY m.id DESC LIMIT :limit"
    return [message(row) for row in reversed(await db.all(sql, limit=limit))]


async def last_among(db: Scope, circle_ids: Sequence[int], limit: int) -> list[Message]:
    """The latest messages that these circles witnessed, oldest first."""
    rows = await db.all(
        f"""{SELECT} AND m.id IN (
              SELECT id FROM messages INDEXED BY messages_by_circle WHERE campaign = :campaign
              AND circle IN (SELECT value FROM json_each(:circles)) ORDER BY id DESC LIMIT :limit)
            ORDER BY m.id""",
        circles=json.dumps(circle_ids),
        limit=limit,
    )
    return [message(row) for row in rows]
