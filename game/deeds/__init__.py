"""What a character can do, and the rule for each. A new deed is a function and a line here."""

from game.deeds import accusing, belongings, daring, encounters, exploring, together
from game.deeds.kinds import DeedKind, DeedRule

RULES: dict[DeedKind, DeedRule] = {
    "say": DeedRule(encounters.say, when_down=True),
    "take": DeedRule(belongings.take, when_exhausted=True, can_be_claimed=True),
    "drop": DeedRule(belongings.drop, when_exhausted=True, can_be_claimed=True),
    "give": DeedRule(belongings.give, when_exhausted=True, can_be_claimed=True),
    "use": DeedRule(belongings.use, "interaction", can_be_claimed=True),
    "examine": DeedRule(daring.examine, "interaction", can_be_claimed=True),
    "explore": DeedRule(exploring.explore, "exploration", barred_in_a_fight="exploring"),
    "talk": DeedRule(encounters.talk, "dialogue", when_down=True),
    "other": DeedRule(daring.attempt, "interaction"),
    "fight": DeedRule(daring.fight, "combat", can_be_claimed=True),
    "flee": DeedRule(daring.flee, when_exhausted=True, together=True),
    "aid": DeedRule(daring.aid, "interaction", when_exhausted=True, can_be_claimed=True),
    "endure": DeedRule(daring.endure, when_exhausted=True, when_down=True),
    "move": DeedRule(
        together.move, when_exhausted=True, together=True, barred_in_a_fight="walking away"
    ),
    "rest": DeedRule(
        together.rest, when_exhausted=True, together=True, barred_in_a_fight="resting"
    ),
    "sleep": DeedRule(
        together.sleep, when_exhausted=True, together=True, barred_in_a_fight="sleeping"
    ),
    "end_scene": DeedRule(together.end_scene, together=True, barred_in_a_fight="ending the scene"),
    "accuse": DeedRule(accusing.accuse, together=True, barred_in_a_fight="accusing"),
}
