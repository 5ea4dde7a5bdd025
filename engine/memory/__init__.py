"""Memory: what the narrator is reminded of, what characters recall, and the players' record."""

from engine.builtin import memories
from engine.feature import Feature
from engine.memory import archive, context, journal, night, recall, steering, story, surfacing
from prompts.memory import DigestBrief, DreamBrief, ReadingBrief, RecallBrief

FEATURE = Feature(
    commands=(
        recall.Recall,
        journal.Journal,
        journal.Recap,
        steering.Search,
        steering.Pin,
        steering.Unpin,
        steering.Summary,
        steering.Context,
    ),
    tasks=(night.DREAM, night.COMPRESS, story.FOLD, story.MERGE),
    builtin={
        ReadingBrief: memories.read_scene,
        RecallBrief: memories.recollect,
        DigestBrief: memories.digest,
        DreamBrief: memories.dream,
    },
    guidance=(context.GUIDANCE,),
    after_rules=(surfacing.surface,),
    frozen=(context.older_memory,),
    notes=(context.called_up,),
    after_story=(story.note_flagged_moment,),
    before_commit=(story.note_moments, night.fall_asleep),
    on_wake=(archive.tend,),
)
