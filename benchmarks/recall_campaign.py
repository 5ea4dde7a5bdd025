"""A generated campaign of any length, with details planted in it, as a game log.

Everyday play comes from a small grammar. Each planted detail is one sentence inside an ordinary
narration, and has near misses on other days: the same person, another thing of the same kind.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

CASES = Path(__file__).parent / "recall_cases"
SCENES_A_DAY = 4
ROUNDS_A_SCENE = 8
NEAR_MISSES = 3

PLAYERS = ["Isolde", "Tamsin", "Corwin", "Petra"]
CAST = """Brannoch Maud Osric Yevane Halloran Sunniva Dunstan Perpetua Ludo Ketterly Anselm Wilmot
    Oriel Gethin Marisol Tobiah Ysolt Fenwick Radegund Emeric Nessa Quillon Bertrand Zillah Crispin
"""
PEOPLE = CAST.split()

GRAMMAR = {
    "place": "kitchen, yard, market, landing, cellar, stable, forge, chapel, mill, orchard, "
    "gatehouse, back stair, north road, ford, tannery, wharf, common room, loft, garden, ridge",
    "thing": "lantern, rope, ledger, barrel, bench, cloak, kettle, ladder, basket, latch, map, "
    "candle, saddle, bucket, knife, blanket, crate, shutter, key, bell, net, jug, letter, boot, "
    "cart, chest, banner, oar, coin, bottle, sack, chain, stool, hammer, flask, book, ring, sword",
    "worn": "damp, cracked, dusty, patched, heavy, rusted, crooked, faded, greasy, scorched, "
    "mended, narrow, painted, borrowed, battered, cold, tarred, empty, old, splintered",
    "weather": "Rain, Mist, A thin wind, Pale sunlight, Sleet, Woodsmoke, Dusk, Frost, Warm air",
    "drifts": "drifts over, settles on, creeps across, hangs about, moves through, lies along",
    "smell": "tallow, wet wool, onions, tar, hay, ash, river mud, apples, leather, ale, iron, fish",
    "beast": "cat, dog, crow, goat, pony, hen, gull, moth, mouse, heron, donkey, sparrow",
    "folk": "carter, pedlar, guard, washerwoman, boy, pilgrim, drover, clerk, soldier, "
    "beggar, monk",
    "handles": "lifts, turns over, sets down, wipes, studies, nudges, drags out, weighs, taps, "
    "puts away, reaches for, frowns at, counts the marks on, leans on",
    "handle": "lift, check, search, study, move, open, clean, carry, test, look under, mend",
    "manner": "slowly, without a word, with a sigh, carefully, in some haste, twice, absently, "
    "with a short laugh, as if it mattered, out of habit",
    "topic": "the price of flour, the state of the road, last year's harvest, the toll, the river, "
    "a neighbour's debts, supper, the coming fair, the watch, the weather, wages, an old quarrel",
    "sound": "creaks, rattles, drips, knocks, scrapes, hums, shifts, groans, clatters",
    "scenery": "<weather> <drifts> the <place>, and the air smells of <smell> and <smell>.|"
    "Somewhere beyond the <place> a <worn> <thing> <sound> and then is still.|"
    "A <beast> watches from behind the <worn> <thing> until a <folk> shoos it off.|"
    "A <folk> passes on the way to the <place> with a <worn> <thing> and does not look up.|"
    "Two voices argue about <topic> somewhere near the <place>.|"
    "The <thing> is <worn> and has left a mark where it stood beside the <thing>.",
    "deed": "<who> <handles> the <worn> <thing> <manner> and glances toward the <place>.|"
    "<who> talks of <topic> while a <folk> <handles> the <thing>.|"
    "<player> <handles> the <thing> <manner>, but finds only a smell of <smell>.|"
    "<who> asks <player> about <topic>, and hardly waits for the answer.|"
    "<who> remembers seeing a <worn> <thing> in the <place>, or thinks so.",
    "action": "I <handle> the <worn> <thing> and keep an eye on the <folk>.|"
    "I ask <who> about <topic>.|I <handle> the <thing>, then look toward the <place>.|"
    "While the others talk I <handle> the <thing> <manner>.",
    "speech": "Don't get me started on <topic>. Ask the <folk> at the <place>.|"
    "That <thing> was <worn> when I came here, and nobody has thought to <handle> it since.|"
    "If it's <topic> you want to hear of, sit down. Mind the <beast>.",
}
_CHOICES = {name: re.split(r"\|" if "|" in rule else ", ", rule) for name, rule in GRAMMAR.items()}

Scene = tuple[int, int]
Line = dict[str, str | int]


@dataclass(frozen=True)
class Detail:
    told: str
    reworded: str
    disguised: str
    day: int
    scene: int


@dataclass
class Plot:
    """What is planted where, and what to ask afterwards."""

    days: int
    details: list[Detail] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    planted: dict[Scene, list[str]] = field(default_factory=dict)


def plot(days: int, seed: int, cases_file: str = "details") -> Plot:
    """Spreads the details evenly over the days, in an order that the seed decides."""
    rng = random.Random(seed)
    result = Plot(days)
    told: list[tuple[list[str], list[str]]] = []
    written = (CASES / f"{cases_file}.txt").read_text("utf-8")
    for kind in re.split(r"^\[\w+]$", written, flags=re.M)[1:]:
        lines = kind.strip().splitlines()
        near = [line[2:] for line in lines if line.startswith("~")]
        cases = [line.split(" | ") for line in lines if " | " in line]
        cast = rng.sample(PEOPLE, len(cases))
        for who, wordings in zip(cast, cases, strict=True):
            misses = [miss.replace("@", who) for miss in rng.sample(near, NEAR_MISSES)]
            told.append(([wording.replace("@", who) for wording in wordings], misses))
        # What never happened is asked of people who did do something of that kind.
        result.never += [
            line[2:].replace("@", rng.choice(cast)) for line in lines if line[0] == "?"
        ]
    rng.shuffle(told)
    for index, ((text, reworded, disguised), misses) in enumerate(told):
        at = (1 + index * days // len(told), rng.randint(1, SCENES_A_DAY))
        result.details.append(Detail(text, reworded, disguised, *at))
        result.planted.setdefault(at, []).append(text)
        for miss in misses:
            day = rng.choice([day for day in range(1, days + 1) if day != at[0]])
            result.planted.setdefault((day, rng.randint(1, SCENES_A_DAY)), []).append(miss)
    return result


def log(story: Plot, seed: int) -> Iterator[Line]:
    """The campaign's messages. Scenes are numbered from 1 through the whole campaign."""
    for day in range(1, story.days + 1):
        for scene in range(1, SCENES_A_DAY + 1):
            lines = _scene(f"{seed}:{day}:{scene}", story.planted.get((day, scene), []))
            for index, (speaker, text) in enumerate(lines):
                yield {
                    "id": f"{day}.{scene}.{index}",
                    "day": day,
                    "scene": (day - 1) * SCENES_A_DAY + scene,
                    "speaker": speaker,
                    "text": text,
                }


def say(rule: str, rng: random.Random, people: list[str]) -> str:
    """One random expansion of a rule of the grammar."""
    choices = {"who": people, "player": PLAYERS}.get(rule) or _CHOICES[rule]
    return re.sub(r"<(\w+)>", lambda slot: say(slot[1], rng, people), rng.choice(choices))


def _scene(seed: str, planted: list[str]) -> Iterator[tuple[str, str]]:
    rng, placing = random.Random(seed), random.Random(seed + "planted")
    people = rng.sample(PEOPLE, 2)
    rounds = [placing.randrange(ROUNDS_A_SCENE) for _ in planted]
    for number in range(ROUNDS_A_SCENE):
        yield rng.choice(PLAYERS), say("action", rng, people)
        prose = [
            say(rng.choice(["scenery", "deed"]), rng, people) for _ in range(rng.randint(6, 8))
        ]
        for at, text in zip(rounds, planted, strict=True):
            if at == number:
                prose.insert(placing.randint(0, len(prose)), text)
        yield "Narrator", " ".join(prose)
        if rng.random() < 0.25:
            yield rng.choice(people), say("speech", rng, people)
