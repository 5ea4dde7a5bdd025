"""Running a table: settings, pace, comings and goings, and the game master's repairs."""

from engine.feature import Feature
from engine.table import by_post, editing, leaving, options, repairs, standing

FEATURE = Feature(
    commands=(
        leaving.Leave,
        by_post.Notify,
        standing.Pause,
        options.Settings,
        standing.Resume,
        standing.End,
        by_post.Advance,
        editing.Edit,
        repairs.Heal,
        repairs.Give,
        repairs.Move,
        repairs.Add,
        leaving.Kick,
        standing.Delete,
    ),
    tasks=(editing.REWRITE,),
    guards=(standing.only_while_running,),
    before_commit=(by_post.after_round,),
    on_wake=(by_post.call_the_roll,),
)
