"""Death, return, and what bleeds through the veil. The rules are in `game.souls`."""

from engine.builtin.bleeds import tell_bleed
from engine.feature import Feature
from engine.souls import bleeding, returning, seeking, view
from prompts.bleed import BleedBrief

FEATURE = Feature(
    commands=(returning.Reincarnate, seeking.Meditate, seeking.Regress, view.ShowSoul),
    tasks=(bleeding.BLEED,),
    builtin={BleedBrief: tell_bleed},
    after_rules=(returning.after_rules,),
    notes=(returning.newcomers,),
    before_commit=(bleeding.stir,),
)
