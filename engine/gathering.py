"""When a round starts, and what becomes of its actions if it fails."""

from collections.abc import Sequence

from engine import delivery
from engine.errors import Later, report_bug
from engine.posts import Post
from engine.round import play_round
from engine.session import Session
from engine.submitting import Do
from game.actions import Action, next_round
from game.errors import Outage
from storage import table


async def play_waiting_rounds(session: Session) -> None:
    follows_a_round = False
    while _is_ready(session, await table.actions(session.read, taken_too=True), follows_a_round):
        async with session.write() as tx:
            waiting = await table.actions(tx, taken_too=True)
            actions = next_round(waiting, session.rules.party.round_tokens)
            await table.mark_taken(tx, actions)
        try:
            await play_round(session, actions)
        except Later as later:
            async with session.write() as tx:
                await table.mark_taken(tx, actions, taken=False)
            session.wake_at(later.until)
            return
        except Outage as outage:
            await _give_back(session, actions, str(outage))
        except Exception as error:  # noqa: BLE001 - the players must hear of it, whatever it was
            await _give_back(session, actions, report_bug(error))
        follows_a_round = True


def _is_ready(session: Session, waiting: Sequence[Action], follows_a_round: bool) -> bool:
    if not waiting or session.campaign.status != "running":
        return False
    everyone = session.present <= {action.player for action in waiting}
    if everyone or not session.services.timed or any(a.is_the_partys for a in waiting):
        return True
    first = min((action.at for action in waiting if not action.is_pass), default=None)
    if first is None:
        return False
    deadline = first + session.rules.party.gather_seconds
    if follows_a_round or session.now >= deadline:
        return True
    session.wake_at(deadline)
    return False


async def _give_back(session: Session, actions: Sequence[Action], why: str) -> None:
    """Tell each player, with a button that holds their action."""
    async with session.write() as tx:
        await table.remove_actions(tx, actions)
        for action in (action for action in actions if not action.is_pass):
            again = Do(text=action.text, deeds=None if action.claimed else action.deeds)
            post = Post(
                text=f"{why} No energy was spent and nothing has changed, so you can try again.",
                to=action.player,
                failed=(action.player,),
                buttons=() if action.forced else (again.button("Try again"),),
            )
            await delivery.send(tx, post)
    session.wake()
