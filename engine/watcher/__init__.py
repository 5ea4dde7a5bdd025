"""Facts, and the watcher that mends the story in character."""

from engine.builtin import corrector
from engine.feature import Feature
from engine.watcher import commands, context, keeping, locks, mending, review, sweep

FEATURE = Feature(
    commands=(
        commands.Facts,
        commands.SetFact,
        commands.Narrate,
        commands.Nudge,
        review.Corrections,
        review.Judge,
    ),
    tasks=sweep.TASKS,
    builtin=corrector.ANSWERS,
    guidance=(context.GUIDANCE,),
    after_rules=(locks.overrule_deeds,),
    notes=(context.nudge, context.for_narrator),
    voice_notes=(context.for_voice,),
    after_story=(locks.overrule_story, keeping.note_story),
    before_commit=(keeping.take_in_world, locks.hold, keeping.keep_up),
    on_wake=(mending.dispatch,),
    sweeps=(sweep.catch_up,),
)
