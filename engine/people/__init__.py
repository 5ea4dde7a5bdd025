"""A living world: people with minds of their own, clues, the companion, the mystery and clocks."""

from engine.builtin.companion import keep_company
from engine.builtin.mentor import appraise
from engine.feature import Feature
from engine.people import clocks, companion, evidence, gossip, mystery, recollection, standing
from prompts.companion import CompanionBrief
from prompts.mentor import MentorBrief

FEATURE = Feature(
    commands=(
        evidence.Show,
        companion.AskCompanion,
        mystery.Accuse,
        evidence.Clues,
        standing.People,
    ),
    tasks=(companion.COMMENT, mystery.APPRAISE),
    builtin={CompanionBrief: keep_company, MentorBrief: appraise},
    guidance=(
        "Evidence comes only from the outcomes. Keep every particular of what they find, draw no "
        "conclusion from it, and add no mark, trace or guilty look that could pass for a clue.",
    ),
    on_start=(clocks.strike,),
    after_rules=(mystery.state_the_case,),
    frozen=(clocks.state_of_the_world,),
    notes=(evidence.found_here, mystery.direct_the_verdict),
    voice_briefs=(recollection.remind,),
    after_story=(standing.settle_exchanges, evidence.announce_finds, mystery.call_the_mentor),
    before_commit=(
        standing.thank_givers,
        gossip.spread,
        clocks.strike_at_dawn,
        companion.notice_discoveries,
    ),
)
