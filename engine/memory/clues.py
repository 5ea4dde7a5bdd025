"""A match with the other half of its round: what an action led to, or a narration answered."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from engine.session import Session
from game.memory import cues
from game.memory.entries import Match
from game.messages import Message
from game.text import clip, mentions
from prompts.memory import Clue
from storage import histories

HALF_TOKENS = 60
MOST_ACTIONS = 2


async def clue_from(session: Session, match: Match, seen: Collection[int]) -> Clue:
    """`seen` are the circles that whoever hears the memory may know of."""
    sure, message = match.closeness >= session.rules.memory.sure_match, match.hit.entry.message
    if message and message.kind == "narration":
        scene = await histories.scene_as_seen(session.read, message.scene, seen)
        actions = _answered_by(message, match.quote, scene)
        tried = (f"{action.speaker}: “{_short(action.text)}”" for action in actions)
        return Clue(match, sure, cause=" ".join(tried))
    if message and message.kind == "action":
        then = await histories.outcome(session.read, message)
        return Clue(match, sure, outcome=_short(then.line) if then else "")
    return Clue(match, sure)


def _answered_by(narration: Message, quote: str, scene: Sequence[Message]) -> list[Message]:
    # An imported log is all one round, so the narration before also marks where to stop.
    before = (m for m in reversed(scene) if m.id < narration.id and m.round == narration.round)
    actions = [
        message
        for message in takewhile(lambda m: m.kind != "narration", before)
        if message.kind == "action" and not message.addressee
        if message.witnesses.private_to == narration.witnesses.private_to
    ]
    oaths = [a for a in actions if cues.is_oath(a.text) and cues.is_momentous(quote)]
    named = [a for a in actions if mentions(quote, a.speaker)]
    return (oaths or named or actions)[:MOST_ACTIONS][::-1]


def _short(text: str) -> str:
    return clip(" ".join(text.split()), HALF_TOKENS)
