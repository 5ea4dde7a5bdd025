"""The evaluation's cases, each staged as one round of a campaign."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from game import passage
from game.claims import Claim
from game.effects import Effect, apply_effects
from game.facts import mirror
from game.facts.entities import Roster
from game.facts.fact import THE_PARTY
from game.facts.ledger import Ledger
from game.facts.predicates import ContradictionType
from game.options import Options
from game.play import Play
from game.rules import Rules
from game.state import Character
from game.watcher import judging
from game.world import World

FOLDER = Path(__file__).parent / "cases"
SETS = ("typed", "prose", "innocent", "fresh")


@dataclass(frozen=True)
class Case:
    set: str
    setting: dict[str, Any]
    kind: str
    text: str
    claims: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    at: str = ""

    @property
    def planted(self) -> bool:
        return self.kind in get_args(ContradictionType)


def load(name: str) -> list[Case]:
    settings = _read("settings")
    return [
        Case(name, settings[setting], kind, **case)
        for setting, kinds in _read(name).items()
        for kind, cases in kinds.items()
        for case in cases
    ]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def claim(line: str) -> Claim:
    return Claim.model_validate(_fields(line, "subject", "predicate", "value", "how", "by"))


def _fields(line: str, *names: str) -> dict[str, str]:
    return dict(zip(names, (part.strip() for part in line.split("|")), strict=False))


def stage(case: Case) -> tuple[Play, Ledger]:
    """The campaign on day 10, and its facts, as they are when the case's passage is judged."""
    setting, world = case.setting, World.model_validate(case.setting["world"])
    state = passage.first_morning(world, Rules())
    state.party.day, state.party.place = 10, case.at or world.start
    state.characters = {name: Character(name, name, name, health=10) for name in setting["party"]}
    for name in setting["dead"]:
        state.people[name].alive = False
    for name in setting["destroyed"]:
        state.items[name].destroy()
    for name, holder in setting["carried"].items():
        state.items[name].hand_to(holder)

    ledger = Ledger(Roster(state), place=state.party.place, day=9, round=1)
    judging.take_down(map(claim, setting["facts"]), "", ledger, THE_PARTY)
    ledger.day = 10
    judging.take_down(map(claim, case.given), "", ledger, THE_PARTY)
    ledger.round = state.party.round = 2
    play, before = Play(world, Rules(), Options(), 0, state), state.copy()
    effects = [Effect.model_validate(_fields(e, "kind", "subject", "detail")) for e in case.effects]
    if clashes := apply_effects(play, effects, setting["party"]):
        raise ValueError(f"{case.text}: {clashes[0].why}")
    named = ledger.roster.named_in(" ".join([case.text, *case.claims]))
    mirror.follow(ledger, before, state, play.witnesses, named)
    return play, ledger
