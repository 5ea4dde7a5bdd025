"""Three next steps that the rules would allow, favouring what has not been tried."""

from collections.abc import Iterator

from engine.builtin.routes import first_step
from game import energy
from game.deeds.consequences import is_done, the
from game.events import Arrived
from game.play import Play
from game.text import mentions
from prompts.narrator import NarratorBrief, Suggestion

_SHOWN = 3
_REST = Suggestion(label="Rest a while", kind="rest", target="")
_SLEEP = Suggestion(label="Sleep until morning", kind="sleep", target="")
_FALLBACKS = (
    Suggestion(label="Look around", kind="examine", target=""),
    Suggestion(label="Listen", kind="other", target="listen"),
    Suggestion(label="Wait", kind="other", target="wait"),
)


def suggest(brief: NarratorBrief, told: str) -> tuple[Suggestion, ...]:
    play, ending = brief.play, brief.resolution.ending
    rules = play.rules.energy
    left = rules.dawn if ending and ending.of_day else play.state.party.energy
    worth_resting = energy.ceiling(play.state, rules) > 2 * rules.warning
    relief = [_REST] * worth_resting + [_SLEEP] if left <= rules.warning else []
    moves = list(_moves(brief))
    if left <= rules.exhausted:
        return tuple([*relief, *_takings(play), *moves][:_SHOWN])
    kinds = [list(_talks(brief)), list(_takings(play)), list(_sights(brief, told))]
    here = [*(kind[0] for kind in kinds if kind), *(s for kind in kinds for s in kind[1:])]
    # A use is offered only when all else here has been tried, so that it is a hint, not a spoiler.
    first = [*relief, *(here or _uses(play))][: _SHOWN - 1]
    return tuple(dict.fromkeys([*first, *moves[:1], *here, *moves, *_FALLBACKS]))[:_SHOWN]


def _talks(brief: NarratorBrief) -> Iterator[Suggestion]:
    scene = () if brief.play.happened(Arrived) else brief.scene
    heard = {message.speaker for message in scene if message.kind == "speech"}
    heard |= {exchange.outcome.deed.target for exchange in brief.resolution.exchanges}
    for person in brief.play.state.people_here:
        if person.name not in heard:
            yield Suggestion(label=f"Talk to {person.name}", kind="talk", target=person.name)


def _takings(play: Play) -> Iterator[Suggestion]:
    for item in play.state.items_here:
        if not item.sheet.fixed:
            yield Suggestion(label=f"Take {the(item.name)}", kind="take", target=item.name)


def _sights(brief: NarratorBrief, told: str) -> Iterator[Suggestion]:
    play, here = brief.play, brief.play.state.here
    tried = " ".join(message.text for message in brief.scene if message.kind == "action")
    tried += " ".join(f" {outcome.deed.target}" for outcome in brief.resolution.outcomes)
    sights = [(d.name, d.text) for d in here.sheet.details]
    sights += [(i.name, i.sheet.description) for i in play.state.items_here if i.sheet.fixed]
    for name, text in sights:
        seen = text in told if text else mentions(tried, the(name).removeprefix("the "))
        if not seen and not is_done(play, f"detail:{here.name}:{name}"):
            yield Suggestion(label=f"Examine {the(name)}", kind="examine", target=name)


def _uses(play: Play) -> Iterator[Suggestion]:
    state = play.state
    items = [*state.items_here, *(i for c in state.members for i in state.carried_by(c.id))]
    names = {item.name for item in items}
    for item in items:
        if any(
            way.place == state.party.place
            and (way.gives or way.opens or way.ends)
            and names.issuperset(way.needs)
            and not is_done(play, f"use:{item.name}:{number}")
            for number, way in enumerate(item.sheet.uses)
        ):
            yield Suggestion(label=f"Use {the(item.name)}", kind="use", target=item.name)


def _moves(brief: NarratorBrief) -> Iterator[Suggestion]:
    state = brief.play.state
    goals = {o.deed.other for o in brief.resolution.outcomes if o.deed.kind == "move"}
    onward = first_step(state, lambda place: place.name in goals) or first_step(
        state, lambda place: not place.visits and not place.locked
    )
    ways = [place for place in state.exits if not place.locked]
    for place in sorted(ways, key=lambda place: (place is not onward, place.visits)):
        yield Suggestion(label=f"Go to {place.name}", kind="move", target=place.name)
