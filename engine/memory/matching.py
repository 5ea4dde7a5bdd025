"""Whether a hit really answers a question. A search always has a best hit; most mean nothing.

Three things are weighed for each sentence: how much of the question's rarer wording is there,
how near the two are in meaning, and how near their words are, taken one by one. Names are
checked apart, or everything about a person would seem to answer any question about them.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from engine.embedder import Embedder
from engine.memory.archive import Found, embedder_for
from engine.session import Session
from game.memory import words
from game.memory.entries import Hit, Match
from game.text import sentences
from storage.search.vectors import Floats, unit

MEANING, WORDS_MEANING, WORDING = 0.75, 0.25, 0.1
# All of the wording is a match whatever else the sentence goes on to say.
ALL_THE_WORDING = 0.75
ABOUT_ANOTHER = 0.35
NAMED_NEARBY = 0.05
DREAMT = 0.05
"""Orders matches that are otherwise alike. It never makes one of what is not."""
WORD_BY_WORD = 12
"""How many of the nearest sentences have their words compared, which is the slow part."""


@dataclass
class _Candidate:
    hit: Hit
    sentence: str
    bare: str
    """The sentence without the names that the question holds."""
    wording: float
    doubt: float
    meaning: float = 0.0
    by_word: float = 0.0


async def matches(
    session: Session,
    question: str,
    found: Found,
    names: Collection[str] = (),
    dreamt: Collection[int] = (),
) -> list[Match]:
    """Each hit's best sentence, closest first. `names` are people whom the question is about."""
    named = found.speakers | {word for name in names for word in words.content_words(name)}
    topic = words.without(question, named)
    wanted = {k: found.rarity.get(k.word, 0.0) for k in words.keywords(question)}
    about = [keyword for keyword in wanted if keyword.word in named]
    if len(about) < len(wanted):
        wanted = {k: weight for k, weight in wanted.items() if k not in about}
    candidates = [
        _Candidate(
            hit,
            sentence,
            words.without(sentence, named),
            _wording(wanted, f"{hit.entry.speaker} {sentence}", hit.passage),
            _doubt(about, hit, sentence, names),
        )
        for hit in found.hits
        for sentence in map(str.strip, sentences(hit.passage))
        if words.terms(sentence)
    ]
    embedder = embedder_for(session, question) if words.keywords(topic) else None
    by_meaning = bool(candidates and embedder and await _weigh(embedder, topic, candidates))
    best: dict[Hit, Match] = {}
    for each in candidates:
        closeness = each.wording
        if by_meaning:
            blend = MEANING * each.meaning + WORDS_MEANING * each.by_word + WORDING * each.wording
            closeness = max(blend, ALL_THE_WORDING * each.wording**2)
        match = Match(each.hit, each.sentence, closeness - each.doubt)
        if each.hit not in best or match.closeness > best[each.hit].closeness:
            best[each.hit] = match
    return sorted(
        best.values(), key=lambda m: -m.closeness - DREAMT * (m.hit.entry.scene in dreamt)
    )


def _holds(keyword: words.Keyword, terms: Collection[str]) -> bool:
    return any(term in terms for term in keyword.terms)


def _wording(wanted: dict[words.Keyword, float], sentence: str, passage: str) -> float:
    """The share of the question's words, by rarity, in the sentence. Nearby counts for less."""
    here, near = words.every_term(sentence), words.every_term(passage)
    held = sum(w * max(_holds(k, here), 0.6 * _holds(k, near)) for k, w in wanted.items())
    return held / (sum(wanted.values()) or 1.0)


def _doubt(
    about: Sequence[words.Keyword], hit: Hit, sentence: str, names: Collection[str]
) -> float:
    """What it takes away that the sentence may be about someone else."""
    entry = hit.entry
    here = words.every_term(f"{entry.speaker} {sentence}")
    if not about or any(_holds(keyword, here) for keyword in about):
        return 0.0
    present = entry.message.witnesses.members if entry.message else frozenset()
    near = words.every_term(entry.text)
    if any(_holds(k, near) for k in about) or any(f"person:{name}" in present for name in names):
        return NAMED_NEARBY
    return ABOUT_ANOTHER


async def _weigh(embedder: Embedder, topic: str, candidates: list[_Candidate]) -> bool:
    """Fill in each candidate's `meaning`. False if the embedder is missing."""
    vectors = await embedder.embed([topic, *(each.bare for each in candidates)])
    if vectors is None:
        return False
    for each, cosine in zip(candidates, vectors[1:] @ vectors[0], strict=True):
        each.meaning = float(cosine)
    nearest = sorted(candidates, key=lambda each: each.doubt - each.meaning)
    asked = await _word_by_word(embedder, topic)
    for each in nearest[:WORD_BY_WORD]:
        told = await _word_by_word(embedder, each.bare)
        if asked is not None and told is not None:
            each.by_word = float(asked @ told)
    return True


async def _word_by_word(embedder: Embedder, text: str) -> Floats | None:
    vectors = await embedder.embed(words.content_words(text))
    return None if vectors is None else unit(np.asarray(vectors.sum(axis=0), np.float32))
