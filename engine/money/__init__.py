"""Money. Energy does not cap it, since sleep is free."""

from engine.feature import Feature
from engine.money import guards, usage

FEATURE = Feature(
    commands=(usage.Usage,),
    guards=(guards.only_allowed_guilds, guards.not_too_fast),
    sweeps=(guards.forget_the_idle,),
)
