"""Every number of the game, as the `[rules.*]` tables of the settings."""

from game.danger.numbers import DangerRules
from game.discovery import DiscoveryRules
from game.energy import EnergyRules
from game.lore.numbers import LoreRules
from game.memory.numbers import MemoryRules
from game.numbers import Numbers
from game.party import PartyRules
from game.people.numbers import PeopleRules
from game.privacy import PrivacyRules
from game.scenes import SceneRules
from game.souls.numbers import SoulRules
from game.table import TableRules
from game.watcher.numbers import WatcherRules


class Rules(Numbers):
    energy: EnergyRules = EnergyRules()
    scenes: SceneRules = SceneRules()
    party: PartyRules = PartyRules()
    memory: MemoryRules = MemoryRules()
    lore: LoreRules = LoreRules()
    people: PeopleRules = PeopleRules()
    discovery: DiscoveryRules = DiscoveryRules()
    danger: DangerRules = DangerRules()
    souls: SoulRules = SoulRules()
    watcher: WatcherRules = WatcherRules()
    table: TableRules = TableRules()
    privacy: PrivacyRules = PrivacyRules()
