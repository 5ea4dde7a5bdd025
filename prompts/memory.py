"""Memory's roles: reading an old scene, answering a recall, folding the story, and dreaming."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from game.memory.entries import Match
from game.messages import Message
from prompts.brief import Brief, Prompt, Role
from prompts.layers import Entry, Layer, Purse, render


class Reading(BaseModel, frozen=True):
    answer: str
    silent: bool = False


class Recollection(BaseModel, frozen=True):
    answer: str
    nothing: bool = False
    sources: tuple[int, ...] = ()


class Digest(BaseModel, frozen=True):
    summary: str


class Dream(BaseModel, frozen=True):
    dream: str


@dataclass(frozen=True)
class ReadingBrief(Brief[Reading]):
    """One scene, questioned in a context that holds nothing of the present."""

    role = Role("memory_reader", Reading, "fast", budget=9000)

    question: str
    messages: Sequence[Message]
    quote: str
    """The sentence that the search found there."""

    def prompt(self, budget: int) -> Prompt:
        purse = Purse(budget, self.role.budget)
        system = purse.take("instructions", render("memory_reader"))
        question = purse.layer(Layer("question", [self.question], 1100))
        scene = Layer("scene", [Entry.of(message) for message in self.messages], 9000, even=True)
        return Prompt.of(system, purse.layer(scene), question)


@dataclass(frozen=True)
class Clue:
    """One scene that may hold the answer."""

    match: Match
    sure: bool
    outcome: str = ""
    """What came of it, if the match is only what a player tried or asked."""
    reading: str = ""
    """What reading the whole scene made of it."""


@dataclass(frozen=True)
class RecallBrief(Brief[Recollection]):
    role = Role("recall", Recollection, "fast", budget=9000)

    character: str
    question: str
    clues: Sequence[Clue]
    manner: Sequence[str] = ()

    def prompt(self, budget: int) -> Prompt:
        purse = Purse(budget, self.role.budget)
        system = purse.take("instructions", render("recall"))
        question = Layer("question", [Entry("asked", self.question, self.character)], 1100)
        ending = purse.layers([Layer("manner", self.manner, 200), question])
        memories = [Entry("memory", _told(n, clue)) for n, clue in enumerate(self.clues, 1)]
        return Prompt.of(system, purse.layer(Layer("memories", memories, 6000, even=True)), ending)


def _told(number: int, clue: Clue) -> str:
    hit = clue.match.hit
    kind = "summary" if hit.entry.message is None else hit.entry.kind
    outcome = f"\nWhat came of it: {clue.outcome}" if clue.outcome else ""
    reading = f"\nFrom the whole scene: {clue.reading}" if clue.reading else ""
    return f"{number}. {hit.entry.when} ({kind}). {hit.line}{outcome}{reading}"


@dataclass(frozen=True)
class DigestBrief(Brief[Digest]):
    """Several accounts, in order, to be told as one."""

    role = Role("summariser", Digest, "fast", budget=9000)

    parts: Sequence[str]
    most_tokens: int

    def prompt(self, budget: int) -> Prompt:
        purse = Purse(budget, self.role.budget)
        system = purse.take("instructions", render("digest", words=self.most_tokens * 3 // 5))
        return Prompt.of(system, purse.layer(Layer("accounts", self.parts, 9000, even=True)))


@dataclass(frozen=True)
class DreamBrief(Brief[Dream]):
    role = Role("dream", Dream, "prose", budget=4000, reply_tokens=2000)

    day: int
    memories: Sequence[str]
    threads: Sequence[str]
    manner: Sequence[str] = ()

    def prompt(self, budget: int) -> Prompt:
        purse = Purse(budget, self.role.budget)
        system = purse.take("instructions", render("dream"))
        layers = [
            Layer("manner", self.manner, 200),
            Layer("memories", self.memories, 1200, even=True),
            Layer("threads", self.threads, 400, even=True),
        ]
        return Prompt.of(system, purse.layers(layers))
