"""What a character can do, and the rule for each. A new deed is a function and a line here."""

from game.deeds import accusing, belongings, encounters, exploring, together
from game.deeds.kinds import DeedKind, DeedRule

RULES: dict[DeedKind, DeedRule] = {
    "say": DeedRule(encounters.say),
    "take": DeedRule(belongings.take, when_exhausted=True, can_be_claimed=True),
    "drop": DeedRule(belongings.drop, when_exhausted=True, can_be_claimed=True),
    "give": DeedRule(belongings.give, when_exhausted=True, can_be_claimed=True),
    "use": DeedRule(belongings.use, "interaction", can_be_claimed=True),
    "examine": DeedRule(encounters.examine, "interaction", can_be_claimed=True),
    "explore": DeedRule(exploring.explore, "exploration"),
    "talk": DeedRule(encounters.talk, "dialogue"),
    "other": DeedRule(encounters.attempt, "interaction"),
    "move": DeedRule(together.move, when_exhausted=True, together=True),
    "rest": DeedRule(together.rest, when_exhausted=True, together=True),
    "sleep": DeedRule(together.sleep, when_exhausted=True, together=True),
    "end_scene": DeedRule(together.end_scene, together=True),
    "accuse": DeedRule(accusing.accuse, together=True),
}
