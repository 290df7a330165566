"""What the single and the vector environment share: the rules, the cards and the spaces."""

from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from ..actions import STAND
from ..arrays import Mask
from ..cards import PACK_SIZE, RANKS
from ..decks.shuffle import MAX_PACKS
from ..errors import InputError
from ..observation import upper_bounds
from ..rules import Rules
from ..text import listed

FIRST_CODE = STAND  # the move code of action 0; the other actions follow in order
KEY_SIZE = 16  # bytes


class EnvSettings:
    """An environment's keyword arguments, checked."""

    def __init__(self, preset: str, packs: int | None = None, **settings: Any) -> None:
        known = [name for name in Rules(preset=preset).spec.every_setting if name != "preset"]
        if unknown := [name for name in settings if name not in known]:
            takes = listed([*known, "packs"])
            raise InputError(f"the {preset} environment takes {takes}, not {listed(unknown)}")
        self.rules: Rules = Rules(preset=preset, **settings)
        packs = self.rules.spec.packs if packs is None else packs
        if not (isinstance(packs, Integral) and 1 <= packs <= MAX_PACKS):
            raise InputError(f"packs must be a whole number from 1 to {MAX_PACKS}, not {packs!r}")
        self.packs: int = int(packs)
        self.cards: NDArray[np.uint8] = (np.arange(packs * PACK_SIZE) % len(RANKS)).astype(np.uint8)
        self.actions: range = range(len(self.rules.spec.actions))
        self.has_masks: bool = self.rules.spec.has_offers
        # A row for each set of `offers`. Standing is always allowed, even once a game is over.
        offers = np.arange(256)[:, np.newaxis] | 1 << STAND
        self.masks: Mask = (offers >> FIRST_CODE + np.array(self.actions) & 1) == 1
        self.observation_space: Space[Any] = Box(0, upper_bounds(self.packs), dtype=np.float32)
        self.action_space: Space[Any] = Discrete(len(self.actions))

    def not_an_action(self, action: object) -> InputError:
        codes = self.rules.spec.codes
        meanings = sorted(f"{code - FIRST_CODE} ({word})" for word, code in codes.items())
        return InputError(f"the actions are {listed(meanings)}, not {action!r:.60}")
