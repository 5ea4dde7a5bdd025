"""What is kept of a player, and how they or their guild are forgotten."""

from engine.feature import Feature
from engine.privacy import commands, departures, forgetting

FEATURE = Feature(
    commands=(commands.Privacy, commands.ForgetMe),
    before_commit=(forgetting.erase_last,),
    sweeps=(forgetting.finish_wiping, departures.delete_departed),
)
"""Wire it last, so that an erasure also covers what other features write in the same turn."""
