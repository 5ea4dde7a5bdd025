"""Naming a culprit."""

from dataclasses import replace

from game.deeds.kinds import Deed, Outcome
from game.names import require
from game.play import Play
from game.state import Character


def accuse(play: Play, actor: Character, deed: Deed) -> Outcome:
    known = [person for person in play.state.people.values() if person.met]
    person = require(deed.target, known, "The party has met nobody called {}.")
    return Outcome(actor, replace(deed, target=person.name), f"The party accuses {person.name}.")
