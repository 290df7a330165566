"""Names for the commonest kinds of NumPy array."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.intp]
Floats = NDArray[np.float64]
