"""What the single and the vector environment share: the rules, the cards and the spaces."""

import math
from collections.abc import Collection
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space

from ..actions import ACTION_OF_CODE, DECLINE, INSURE, STAND
from ..arrays import Counts, Mask
from ..bets import bet_refusal
from ..cards import PACK_SIZE, RANKS
from ..decks.shuffle import MAX_PACKS
from ..errors import InputError, check_type, wrong_type
from ..observation import upper_bounds
from ..offers import INSURANCE, NOTHING
from ..rules import CHIP, Rules
from ..text import listed

KEY_SIZE = 16  # bytes
GAME_OVER = 1 << STAND  # what is on offer once a game has ended, so that no mask is empty
MAX_BETS = 100

_MEANINGS = {**ACTION_OF_CODE, DECLINE: "decline", INSURE: "insure"}


class EnvSettings:
    """An environment's keyword arguments, checked.

    The actions are the moves with a hand, then any answers to insurance, and then any bets.
    """

    def __init__(
        self,
        preset: str,
        packs: int | None = None,
        *,
        bets: bool | Collection[int] = False,
        insurance: bool = False,
        **settings: Any,
    ) -> None:
        spec = Rules(preset=preset).spec
        known = [name for name in spec.every_setting if name != "preset"]
        known += ["packs", *["bets"] * spec.has_bets, *["insurance"] * spec.has_insurance]
        given = [*settings, *["bets"] * (bets is not False), *["insurance"] * bool(insurance)]
        if unknown := [name for name in given if name not in known]:
            takes = listed(known)
            raise InputError(f"the {preset} environment takes {takes}, not {listed(unknown)}")
        check_type("insurance", insurance, bool, "True or False")
        self.rules: Rules = Rules(preset=preset, **settings)
        packs = self.rules.spec.packs if packs is None else packs
        if not (isinstance(packs, Integral) and 1 <= packs <= MAX_PACKS):
            raise InputError(f"packs must be a whole number from 1 to {MAX_PACKS}, not {packs!r}")
        self.packs: int = int(packs)
        self.cards: Counts = np.arange(packs * PACK_SIZE) % len(RANKS)

        self._codes: list[int] = sorted(spec.codes.values()) + [DECLINE, INSURE] * insurance
        self._bets: list[int] = _checked_bets(bets, self.rules)
        self.actions: range = range(len(self._codes) + len(self._bets))
        self.has_bets: bool = bool(self._bets)
        self.has_masks: bool = spec.has_offers or self.has_bets
        self.observation_space: Space[Any] = Box(0, upper_bounds(self.packs), dtype=np.float32)
        self.action_space: Space[Any] = Discrete(len(self.actions))

        # The questions that the agent is not asked, by their offers, with the answers made for it.
        self.set_answers: dict[int, int] = {}
        if spec.has_bets and not self._bets:
            self.set_answers[NOTHING] = CHIP
        if spec.has_insurance and not insurance:
            self.set_answers[INSURANCE] = DECLINE

        # These have a row for each set of offers. An action that is not on offer makes the move
        # of the first that is, which is to stand, to decline or to bet the least.
        offers = np.arange(256)[:, np.newaxis]
        is_bet = (offers == NOTHING).repeat(len(self._bets), axis=1)
        self._masks: Mask = np.hstack([(offers >> np.array(self._codes) & 1) == 1, is_bet])
        moves = np.array(self._codes + self._bets)
        self.moves: Counts = np.where(self._masks, moves, moves[self._masks.argmax(1), np.newaxis])

    def masks(self, offers: Any, pots: Any) -> Mask:
        """Tell which actions are on offer, in one game or in an array of them."""
        masks: Mask = self._masks.take(offers, axis=0)
        if self._bets:
            masks[..., len(self._codes) :] &= self.can_pay(np.expand_dims(pots, -1), self._bets)
        return masks

    def can_pay(self, pots: Any, bets: Any) -> Any:
        return pots // self.rules.spec.score_scale >= bets

    def not_an_action(self, action: object) -> InputError:
        words = [*map(_MEANINGS.get, self._codes), *(f"bet {bet}" for bet in self._bets)]
        meanings = [f"{number} ({word})" for number, word in enumerate(words)]
        return InputError(f"the actions are {listed(meanings)}, not {action!r:.60}")


def _checked_bets(bets: bool | Collection[int], rules: Rules) -> list[int]:
    """List the amounts that may be bet. True stands for every one that the rules allow."""
    if bets is False:
        return []
    if bets is True:
        bets = range(CHIP, rules.max_bet + 1, CHIP)
    elif not isinstance(bets, Collection) or not all(isinstance(b, Integral) for b in bets):
        raise wrong_type("bets", bets, "True, or a list of amounts such as [5, 20, 40]")
    amounts = [*map(int, islice(bets, MAX_BETS + 1))]
    if len(amounts) > MAX_BETS:
        raise InputError(f"bets has more than {MAX_BETS} amounts; list the ones that you want")
    for bet in amounts:
        if refusal := bet_refusal(bet, math.inf, rules.max_bet):
            raise InputError(f"bets has {bet}, which is {refusal}")
    if amounts[:1] != [CHIP] or amounts != sorted({*amounts}):
        raise InputError(f"bets must rise from {CHIP}, which any pot can pay, unlike {amounts}")
    return amounts
