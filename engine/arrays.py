"""Names for the commonest kinds of NumPy array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]  # of any width
