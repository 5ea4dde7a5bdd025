"""Taking a round back, in every layer, or having it told anew."""

from engine.feature import Feature
from engine.undo import commands, withdrawing

FEATURE = Feature(
    commands=(commands.Undo, commands.Retry, commands.ForceUndo),
    tasks=(withdrawing.WITHDRAW,),
    before_commit=(commands.offer_retry,),
)
