"""Saying where a memory comes from, and leaving out what is no evidence."""

from collections.abc import Sequence
from typing import Any

from engine import delivery
from engine.posts import Source
from engine.session import Session
from game.memory import cues
from game.memory.entries import Entry, Hit, Match
from storage import histories, posts


async def source(session: Session, entry: Entry) -> Source:
    """With the public post that showed it, or for a summary the one that ended its scene."""
    if entry.private_to:
        return Source(label=f"{entry.when}, in private")
    sent = [
        (s.message, delivery.decode(s)) for s in await posts.of_round(session.read, entry.round)
    ]
    public = [(link, post) for link, post in sent if link and post.to is None]
    showing = [link for link, post in public if entry.text in post.text]
    # An old post is thinned to its kind.
    showing += [link for link, post in public if not post.text and post.kind == entry.kind]
    # An imported message has no post, though its round may have.
    others = [link for link, post in public if post.credits or post.status or not post.text]
    return Source(label=entry.when, message=next(iter(showing + others), None))


def as_data(hit: Hit) -> dict[str, Any]:
    """A hit as the JSON mode gives it."""
    entry = hit.entry
    imported = entry.message and entry.message.source_id
    return {
        "day": entry.day,
        "scene": entry.scene,
        "kind": entry.kind if entry.message else f"{entry.kind} summary",
        "speaker": entry.speaker or None,
        "text": entry.text,
        **({"source_id": imported} if imported else {}),
    }


async def first_hand(session: Session, matches: Sequence[Match]) -> list[Match]:
    """Without requests to retell an earlier talk, and their answers. A true one has an original."""
    kept = []
    for match in matches:
        asked = match.hit.entry.message
        if asked and asked.kind == "speech" and asked.addressee:
            asked = await histories.prompting(session.read, asked)
        if asked is None:
            is_retelling = "“" in match.quote and cues.asks_for_retelling(match.hit.entry.text)
        else:
            is_retelling = asked.kind == "action" and cues.asks_for_retelling(asked.text)
        if not is_retelling:
            kept.append(match)
    return kept
