"""Text to vectors, on this machine. Play never waits for a download, and goes on without it."""

import asyncio
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from pydantic import PositiveFloat, PositiveInt

from game.errors import Refusal
from game.numbers import Numbers
from storage.search.vectors import Floats

if TYPE_CHECKING:
    from fastembed import TextEmbedding

log = logging.getLogger(__name__)

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)
AT_A_TIME = 8
"""Texts in one trip to the thread, so that a player's query never waits behind a whole backlog."""

Halves = NDArray[np.float16]


class EmbedderSettings(Numbers):
    model: str = DEFAULT_MODEL
    """A Hugging Face repository, or a folder with the same files. Empty for keywords alone."""
    file: str = "onnx/model_quantized.onnx"
    """The ONNX file within it."""
    pooling: Literal["mean", "cls"] = "mean"
    threads: PositiveInt = 1
    download_seconds: PositiveFloat = 180
    """How long an import waits for the first download. Play never waits for it."""
    retry_seconds: PositiveFloat = 600
    """How long after a failure the model is tried again."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors are comparable only if this is the same."""

    @property
    def english_only(self) -> bool: ...

    async def ready(self, *, patient: bool = False) -> bool:
        """Whether `embed` will serve. Only a `patient` caller waits for a download."""

    async def embed(self, texts: Sequence[str]) -> Floats | None:
        """A unit vector for each text, or None while the model is missing."""


class LocalEmbedder:
    def __init__(self, settings: EmbedderSettings) -> None:
        self._settings = settings
        self.name = f"{settings.model}/{settings.file}:{settings.pooling}"
        self.english_only = settings.model == DEFAULT_MODEL
        self.trouble = "" if settings.model else "it is turned off in the settings"
        """Why the model is missing, if it is."""
        self._model: TextEmbedding | None = None
        self._loading = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "embedder")
        self._download: threading.Thread | None = None
        self._next_try = 0.0
        # Recall compares single words, and every server's players use much the same ones.
        self._words: LRUCache[str, Halves] = LRUCache(32_768)
        self._passages: LRUCache[str, Halves] = LRUCache(1024)

    async def ready(self, *, patient: bool = False) -> bool:
        if self._model is None and self._due():
            await asyncio.to_thread(self._load)
        if patient and self._downloading():
            deadline = time.monotonic() + self._settings.download_seconds
            while self._downloading() and time.monotonic() < deadline:
                await asyncio.sleep(0.1)
            return await self.ready()
        return self._model is not None

    async def embed(self, texts: Sequence[str]) -> Floats | None:
        if not texts or not await self.ready():
            return None
        known = {text: self._cache(text)[text] for text in texts if text in self._cache(text)}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for some in (new[at : at + AT_A_TIME] for at in range(0, len(new), AT_A_TIME)):
            computed = await asyncio.wrap_future(self._thread.submit(self._compute, some))
            for text, vector in zip(some, computed, strict=True):
                known[text] = self._cache(text)[text] = vector
        return np.array([known[text] for text in texts], np.float32)

    def _cache(self, text: str) -> LRUCache[str, Halves]:
        return self._passages if " " in text else self._words

    def check(self) -> str:
        """What state the model is in, or a refusal that says how to mend it. Stays offline."""
        model = self._settings.model
        if not model:
            return "turned off; search is by keywords alone"
        try:
            if not (folder := self._folder()):
                return f"{model} will be downloaded at first use; keywords serve until then"
            self._model = _open(self._settings, folder)
            return f"{model}, {len(self._compute([model])[0])} dimensions"
        except Exception as error:  # noqa: BLE001 (ONNX and the tokenizer raise bare ones)
            raise Refusal(
                f"{model} cannot be loaded ({error}). Check `model` and `file` under [embedder]."
            ) from None

    def _compute(self, texts: list[str]) -> list[Halves]:
        # One at a time: a quantised model's answer depends on what else is in the batch.
        assert self._model is not None
        return [vector.astype(np.float16) for vector in self._model.embed(texts, batch_size=1)]

    def _downloading(self) -> bool:
        return self._download is not None and self._download.is_alive()

    def _due(self) -> bool:
        waiting = self._downloading() or time.monotonic() < self._next_try
        return bool(self._settings.model) and not waiting

    def _load(self) -> None:
        with self._loading:
            if self._model is not None or not self._due():
                return
            try:
                if folder := self._folder():
                    self._model, self.trouble = _open(self._settings, folder), ""
                    return
            except Exception as error:  # noqa: BLE001 (ONNX and the tokenizer raise bare ones)
                self._give_up(error)
                return
            self.trouble = "it is being downloaded"
            # A daemon, so that a stalled download cannot keep the program from ending.
            self._download = threading.Thread(target=self._fetch, name="embedder", daemon=True)
            self._download.start()

    def _folder(self) -> Path | None:
        """Where the model's files are, if they are all on this machine."""
        from huggingface_hub import try_to_load_from_cache

        own = Path(self._settings.model).expanduser()
        if own.is_dir() or own.is_absolute():
            return own
        files = (*_TOKENIZER_FILES, self._settings.file)
        found = [try_to_load_from_cache(self._settings.model, name) for name in files]
        return Path(str(found[0])).parent if all(isinstance(f, str) for f in found) else None

    def _fetch(self) -> None:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            # Asked once first: offline, the download itself would retry aloud for half a minute.
            get_hf_file_metadata(hf_hub_url(self._settings.model, self._settings.file), timeout=30)
            for name in (self._settings.file, *_TOKENIZER_FILES):
                # The hub's client draws the progress bar, on standard error.
                hf_hub_download(self._settings.model, name)
        except Exception as error:  # noqa: BLE001 (the hub passes on its HTTP library's errors)
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self._next_try = time.monotonic() + self._settings.retry_seconds
        self.trouble = (str(error).strip() or type(error).__name__).splitlines()[0]
        log.warning(
            "The embedder %s is missing, so search is by keywords alone for now: %s",
            self._settings.model,
            self.trouble,
        )


def _open(settings: EmbedderSettings, folder: Path) -> "TextEmbedding":
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    name = f"rushlight/{settings.file}:{settings.pooling}"
    if all(known["model"] != name for known in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(
            name,
            PoolingType[settings.pooling.upper()],
            normalization=True,
            sources=ModelSource(hf=settings.model),
            dim=0,
            model_file=settings.file,
        )
    # Given the folder, fastembed skips its own download, which sleeps between retries.
    return TextEmbedding(name, threads=settings.threads, specific_model_path=str(folder))
