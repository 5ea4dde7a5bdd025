"""Every number of the game, as the `[rules.*]` tables of the settings."""

from game.energy import EnergyRules
from game.memory.numbers import MemoryRules
from game.numbers import Numbers
from game.party import PartyRules
from game.people.numbers import PeopleRules
from game.scenes import SceneRules


class Rules(Numbers):
    energy: EnergyRules = EnergyRules()
    scenes: SceneRules = SceneRules()
    party: PartyRules = PartyRules()
    memory: MemoryRules = MemoryRules()
    people: PeopleRules = PeopleRules()
