"""The `[limits]` table of the settings, and the limit on a player's speed."""

import math
from collections import deque

from pydantic import ConfigDict, NonNegativeFloat, PositiveInt

from game.errors import Refusal
from game.numbers import Numbers

MINUTE = 60
NOT_ALLOWED = "The host has not opened Rushlight to this server."


class Limits(Numbers):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    guild_dollars: NonNegativeFloat = 5
    """What one guild may spend on models each day, from midnight UTC. `inf` lifts the cap."""
    total_dollars: NonNegativeFloat = 25
    """What all guilds together may spend each day."""
    actions_a_minute: PositiveInt = 12
    """For each player on Discord."""
    guilds: tuple[str, ...] = ()
    """The ids of the guilds that may play. With none, any guild may."""

    def admits(self, guild: str) -> bool:
        return not self.guilds or guild in self.guilds


class RateLimit:
    """Each player's last minute of actions, in whichever campaigns."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: dict[str, deque[float]] = {}

    def count(self, player: str, now: float) -> None:
        """Note one more action, or refuse it."""
        recent = self._recent.setdefault(player, deque(maxlen=self._most))
        if len(recent) == self._most and (wait := recent[0] + MINUTE - now) > 0:
            raise Refusal(
                f"Not so fast: the limit is {self._most} actions a minute. "
                f"Try again in {math.ceil(wait)} s."
            )
        recent.append(now)

    def forget_the_idle(self, now: float) -> None:
        self._recent = {p: times for p, times in self._recent.items() if times[-1] > now - MINUTE}
