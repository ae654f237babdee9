"""The little arithmetic on vectors that no program does."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

BLOCK_VALUES = 1 << 20


def unit(vectors: Any) -> NDArray[np.float64]:
    """A vector, or each row of a matrix, scaled to length 1. Zeros stay zeros."""
    array = np.asarray(vectors, np.float64)
    lengths = np.linalg.norm(array, axis=-1, keepdims=True)
    scaled: NDArray[np.float64] = array / np.where(lengths == 0, 1, lengths)
    return scaled


def direction(given: Any, dimensions: int) -> NDArray[np.float64]:
    """A user's vector, checked and scaled to length 1."""
    vector = np.asarray(given)
    if vector.shape != (dimensions,) or vector.dtype.kind not in "iuf":
        raise TypeError(f"give one word, or one vector of {dimensions} numbers")
    if not np.isfinite(vector).all():
        raise ValueError("the vector has a value that is not finite; check how it was made")
    return unit(vector)


def nearest_rows(
    array: NDArray[np.float32], query: Any, top: int, left_out: list[int]
) -> list[tuple[int, float]]:
    """Rows and their cosines, as nearest(1) ranks them: zeros are nobody's neighbour, and equal
    cosines go by row."""
    if top < 1:
        raise ValueError("top= needs a number from 1 up")
    if not query.any():
        raise ValueError("the vector is all zeros, so it has no neighbours")
    blocks = np.array_split(array, array.size // BLOCK_VALUES + 1)
    cosines = np.concatenate([unit(block) @ unit(query) for block in blocks])
    is_candidate = np.asarray(array.any(axis=1))
    is_candidate[left_out] = False
    ranked = np.argsort(-cosines.round(11), kind="stable")
    return [(row, float(cosines[row])) for row in ranked[is_candidate[ranked]][:top].tolist()]


def principal_plane(vectors: NDArray[np.float32]) -> NDArray[np.float64]:
    """Each vector's place along the two principal components of their directions."""
    if not len(vectors):
        raise ValueError("there are no words to draw; give a list of them")
    points = unit(vectors)
    left, values, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    places = np.zeros((len(points), 2))
    places[:, : len(values)] = (left * values)[:, :2]
    return places
