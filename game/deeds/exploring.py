"""Exploring. What turns up is for the storyteller to propose, after the rules."""

from game.deeds.kinds import Deed, Outcome
from game.play import Play
from game.state import Character


def explore(play: Play, actor: Character, deed: Deed) -> Outcome:
    return Outcome(actor, deed, f"{actor.name} explores around {play.state.party.place}.")
