"""Checks, fights, harm and dice. The rules are in `game.danger`; this shows them."""

from engine.danger import commands, showing
from engine.feature import Feature

FEATURE = Feature(
    commands=(
        commands.Fight,
        commands.Flee,
        commands.Aid,
        commands.Trait,
        commands.Roll,
        commands.Harm,
    ),
    guidance=(showing.GUIDANCE,),
    after_rules=(showing.show_danger,),
    notes=(showing.dangers,),
    before_commit=(showing.let_fights_lapse,),
)
