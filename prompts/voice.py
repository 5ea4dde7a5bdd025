"""A person answers from a context of their own. What they do not know is not in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from game.messages import Message
from game.play import Play
from game.state import Character, Person
from prompts import setting
from prompts.brief import Brief, Prompt, Role
from prompts.layers import Entry, Layer, Purse, render


class Answer(BaseModel, frozen=True):
    speech: str


@dataclass(frozen=True)
class VoiceBrief(Brief[Answer]):
    role = Role("voice", Answer, "prose", budget=4000)

    play: Play
    person: Person
    listener: Character
    said: Message
    witnessed: Sequence[Message] = ()
    """The last things that they saw and heard, oldest first."""
    notes: Sequence[Layer] = ()

    def prompt(self, budget: int) -> Prompt:
        purse = Purse(budget, self.role.budget)
        system = purse.take("instructions", render("voice"))
        said = purse.layer(Layer("answer_this", [Entry.of(self.said)], 1300))
        sheet = purse.layers([setting.setting(self.play, 250), *self._sheet()])
        now = purse.layer(Layer("now", self._now(), 200, even=True))
        notes = purse.layers(self.notes)
        seen = Layer("you_witnessed", [Entry.of(m) for m in self.witnessed], 1200, keep_last=True)
        return Prompt.of(system, sheet, purse.layer(seen), notes, now, said)

    def _sheet(self) -> list[Layer]:
        sheet = self.person.sheet
        you = [f"Name: {sheet.name}", sheet.description, sheet.voice and f"Voice: {sheet.voice}"]
        knows = [*sheet.knows, *(f"On {'/'.join(t.keys[:2])}: {t.says}" for t in sheet.topics)]
        return [Layer("you", you, 500, even=True), Layer("you_know", knows, 800, even=True)]

    def _now(self) -> list[str]:
        state, person = self.play.state, self.person
        tired = state.party.energy <= self.play.rules.energy.tired
        return [
            f"Day {state.party.day}, at {self.said.place}.",
            f"You carry {setting.carried(state, person.id)}.",
            person.condition and f"You are now: {person.condition}.",
            f"{self.listener.name} addresses you. {self.listener.description}".strip(),
            "It is a whisper that nobody else hears." if self.said.witnesses.private_to else "",
            "They look worn out, and you remark on it." if tired else "",
        ]
