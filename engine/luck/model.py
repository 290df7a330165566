"""How a rule set measures luck."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from ..decks.array import Decks
from ..rules import Rules
from .tracker import Luck


class LuckModel(ABC):
    @abstractmethod
    def measure(self, logs: NDArray[np.uint8], decks: Decks, rules: Rules, metric: str) -> Luck:
        """Measure each game's luck from its log, using the decks' contents but not their order."""
