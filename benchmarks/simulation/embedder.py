"""The real embedder, with a short cut for the days that a benchmark does not time."""

from collections.abc import Sequence

import numpy as np

from engine.embedder import EmbedderSettings, LocalEmbedder
from game.memory.words import content_words
from storage.search.vectors import Floats, unit

SHORT_WORDS = 6


class HurriedEmbedder(LocalEmbedder):
    def __init__(self) -> None:
        super().__init__(EmbedderSettings())
        self.cuts_corners = False
        """While set, a passage's vector is the sum of the real vectors of its shortest words."""

    async def embed(self, texts: Sequence[str]) -> Floats | None:
        if not (self.cuts_corners and texts):
            return await super().embed(texts)
        # The shortest are the commonest, and so the likeliest to be in the embedder's cache.
        parts = [sorted(content_words(text), key=len)[:SHORT_WORDS] or [text] for text in texts]
        vectors = await super().embed([word for words in parts for word in words])
        starts = np.cumsum([0, *map(len, parts[:-1])])
        return unit(np.add.reduceat(vectors, starts))
