"""What was said to someone, and what they answered."""

import json
from collections.abc import Sequence

from game.messages import Message
from storage import messages
from storage.database import Scope


async def last_exchanges(
    db: Scope, who: str, circle_ids: Sequence[int], count: int
) -> list[Message]:
    """Both sides of their latest exchanges within these circles, oldest first."""
    rows = await db.all(
        f"""{messages.SELECT} AND m.id IN (
              SELECT id FROM messages INDEXED BY messages_by_circle WHERE campaign = :campaign
              AND circle IN (SELECT value FROM json_each(:circles))
              AND addressee != '' AND :who IN (who, addressee) ORDER BY id DESC LIMIT :limit)
            ORDER BY m.id""",
        circles=json.dumps(circle_ids),
        who=who,
        limit=2 * count,
    )
    return [messages.message(row) for row in rows]
