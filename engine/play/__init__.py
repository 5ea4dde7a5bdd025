"""The core of the game: starting a campaign, acting in it and looking around."""

from engine import delivery, gathering, submitting, voting
from engine.feature import Feature
from engine.play import acting, starting, views

FEATURE = Feature(
    commands=(
        starting.Join,
        acting.Act,
        acting.Pass,
        acting.Go,
        acting.Talk,
        acting.Examine,
        acting.Take,
        acting.Drop,
        acting.Give,
        acting.Use,
        acting.Say,
        acting.Rest,
        acting.Sleep,
        acting.EndScene,
        views.Look,
        views.ShowStatus,
        views.Inbox,
        views.Help,
        starting.Start,
        acting.ForceEndScene,
        acting.ForceEndDay,
        submitting.Do,
        voting.Vote,
    ),
    tasks=(delivery.PUBLISH, delivery.REVISE),
    on_start=(starting.tell_opening,),
    on_wake=(voting.watch_proposals, gathering.play_waiting_rounds),
)
