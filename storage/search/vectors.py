"""Embeddings as they are stored: a byte for each dimension."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def quantise(vector: Floats) -> bytes:
    """Only direction matters, so each vector is scaled to use the whole range."""
    peak = float(np.abs(vector).max()) or 1.0
    return np.round(vector * (127 / peak)).astype(np.int8).tobytes()


def restore(stored: Sequence[bytes]) -> Floats:
    matrix = np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)
    return unit(matrix.astype(np.float32))


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-6), np.float32)
