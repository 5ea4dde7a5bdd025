"""What is kept of a player, and how they or their guild are forgotten."""

from engine.feature import Feature
from engine.privacy import commands, departures, forgetting

FEATURE = Feature(
    commands=(commands.Privacy, commands.ForgetMe),
    before_commit=(forgetting.erase_last,),
    sweeps=(forgetting.finish_wiping, departures.delete_departed),
)
"""Wired after the features that write rows, so that an erasure covers its own turn too."""
