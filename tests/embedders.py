"""An embedder for tests, which needs no download."""

import zlib

import numpy as np

from game.memory.words import content_words


class Thesaurus:
    """Each word is a random direction, and the words of one group, like "ship boat", share one."""

    english_only = False

    def __init__(self, *groups, name="thesaurus"):
        self.name, self.missing = name, False
        self._heads = {word: group for group in groups for word in group.split()}

    async def ready(self, *, patient=False):
        return not self.missing

    async def embed(self, texts, *, background=False):
        return None if self.missing or not texts else np.stack([self._vector(t) for t in texts])

    def _vector(self, text):
        heads = [self._heads.get(word, word) for word in content_words(text)] or [""]
        seeds = (zlib.crc32(head.encode()) for head in heads)
        total = sum(np.random.default_rng(seed).standard_normal(384) for seed in seeds)
        return (total / np.linalg.norm(total)).astype(np.float32)
