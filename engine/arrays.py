"""Names for the commonest kinds of NumPy array, and quick ways with their rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]  # of any width


def count_in_rows(rows: NDArray[np.uint8], value: int) -> NDArray[np.uint16]:
    counts: NDArray[np.uint16] = np.einsum("rc->r", rows == value, dtype=np.uint16)
    return counts


def row_sums(rows: NDArray[Any]) -> NDArray[np.floating[Any]]:
    """Add up short rows, which a product with ones does far more quickly than `sum`."""
    sums: NDArray[np.floating[Any]] = rows @ np.ones(rows.shape[1], np.float32)
    return sums


def whole_rows(array: NDArray[Any]) -> NDArray[np.void]:
    """View each row as one item, which NumPy copies far more quickly."""
    return array.view(f"V{array.shape[1] * array.itemsize}")[:, 0]
