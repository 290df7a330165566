"""What each card makes a round worth, with good play after, for each unit of the opening bet.

The values are those of an endless shoe, with no second split. They need not be exact: luck averages
zero by any values. A card's kind is its index in `CARD_VALUES`, and hands are known by number.
"""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from ... import events
from ...actions import DOUBLE, HIT, SPLIT, SURRENDER
from ...arrays import Counts, Floats
from ...cards import BLACKJACK, RANKS, add_card
from ...luck.levels import KINDS, Values
from ...odds.draws import BUST, CARD_VALUES
from ...offers import HIT_OR_STAND, NOTHING, two_card_offers
from ...payouts import BET, NATURAL, SURRENDERED, hand_payout
from ...rules import MOST_HANDS, Rules

# Values are whole numbers of this, so that their sums over any shoe are exact in 32 bits, and so
# the same on every machine.
GRAIN = 2.0**-6
ACE, TEN = 0, KINDS - 1  # kinds of card
NO_HAND = 0  # the number of the hand that has no cards


class CardValues(NamedTuple):
    """The last axis of each array of values is the kind of the card.

    After a peek, values are shifted so that the kind that was ruled out is worth zero.
    """

    following: Counts  # for a hand and an event, the hand that it becomes
    first: Values
    up: Values  # by the first card
    second: Values  # by the first card and the up card
    natural: Values  # what the croupier's natural changes, by the player's hand and the up card
    player: Values  # by the hand that draws and the up card
    croupier: Values  # by a finished hand of the player's, and the croupier's


class _Hand(NamedTuple):
    """A player's or a croupier's hand, with as much of its past as bears on its value."""

    form: Literal["none", "one", "split", "natural", "plain", "doubled", "surrendered"]
    total: int = 0
    soft: bool = False
    offers: int = NOTHING

    @property
    def result(self) -> int:
        return {"natural": NATURAL, "surrendered": SURRENDERED}.get(self.form, self.total)

    @property
    def bets(self) -> int:
        return {"none": 0, "doubled": 2}.get(self.form, 1)

    def doubled(self) -> "_Hand":
        return self._replace(form="doubled", offers=NOTHING)


_NONE, _SURRENDERED = _Hand("none"), _Hand("surrendered")
_ONE_CARD = [_Hand("one", *add_card(0, False, value)) for value in CARD_VALUES]
_SPLIT = [hand._replace(form="split") for hand in _ONE_CARD]


@cache
def card_values(rules: Rules) -> CardValues:
    solver = _Solver(rules)
    numbers, after = solver.numbers, solver.after
    playing, standing = (
        np.array([*map(each, numbers)]) for each in (solver.playing, solver.standing)
    )
    drawn = np.array([[numbers[hand] for hand in after(each)] for each in numbers])
    player, croupier = playing[drawn].swapaxes(1, 2), standing[drawn].transpose(2, 0, 1)
    natural = standing[numbers[after(_ONE_CARD[ACE])[TEN]], :, np.newaxis] - playing

    ones = drawn[NO_HAND]
    second = player[ones]
    for up, needed in ((ACE, TEN), (TEN, ACE)) if rules.peek else ():
        second[:, up] += _average(np.eye(KINDS)[needed]) * natural[drawn[ones], up]
        for values in player[:, up], croupier[:, ones[up]]:
            values -= values[:, [needed]]

    up_values = _average(second.transpose(2, 0, 1))
    tables = _average(up_values.T), up_values, second, natural, player, croupier
    in_grains = (np.rint(each / GRAIN).astype(np.float32, order="C") for each in tables)
    return CardValues(solver.following, *in_grains)


class _Solver:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.after = cache(self._after)
        self.standing, self.playing = cache(self._standing), cache(self._playing)

        hands, self.numbers, following = [_NONE], {_NONE: NO_HAND}, []
        for hand in hands:  # the list grows as more hands are found
            following.append(row := [self.numbers[hand]] * 256)
            for event, reached in self._by_event(hand).items():
                if reached not in self.numbers:
                    self.numbers[reached] = len(hands)
                    hands.append(reached)
                row[event] = self.numbers[reached]
        self.following = np.array(following)
        self._results = [(hand.result, hand.bets) for hand in hands]
        self._stood = np.transpose([*map(self._against_the_up_card, _ONE_CARD)])

    def _after(self, hand: _Hand) -> list[_Hand]:
        """Return the hand that results from drawing each kind of card."""
        if hand == _NONE:
            return _ONE_CARD
        hands = []
        for kind, value in enumerate(CARD_VALUES):
            total, soft = add_card(hand.total, hand.soft, value)
            reached = _Hand("plain", min(total, BUST), soft, HIT_OR_STAND * (total < BLACKJACK))
            if hand.form == "doubled":
                reached = reached.doubled()
            elif hand.form == "one" and total == BLACKJACK:
                reached = reached._replace(form="natural")
            elif hand.form in ("one", "split"):
                first, splits = CARD_VALUES.index(hand.total), MOST_HANDS * (hand.form == "split")
                offers = two_card_offers(self._rules, first, kind, splits, can_pay=True)
                reached = reached._replace(offers=offers)
            hands.append(reached)
        return hands

    def _by_event(self, hand: _Hand) -> dict[int, _Hand]:
        """Map each event that changes a hand to the hand that results."""
        moves = {DOUBLE: hand.doubled(), SPLIT: _NONE, SURRENDER: _SURRENDERED}
        reached = {events.MOVE + code: each for code, each in moves.items()}
        for rank in range(len(RANKS)):
            drawn = self.after(hand)[kind := min(rank, TEN)]
            reached[events.TO_PLAYER + rank] = reached[events.TO_CROUPIER + rank] = drawn
            reached[events.SPLIT_CARD + rank] = _SPLIT[kind]
        return reached

    def _standing(self, croupier: _Hand) -> Floats:
        """Return the gain of every finished hand, when the croupier holds `croupier`."""
        if self._rules.croupier_draws(croupier.total, croupier.soft):
            return _average(map(self.standing, self.after(croupier)))
        theirs, pays = croupier.result, self._rules.natural_pays
        return np.array([hand_payout(ours, theirs, pays) * n / BET for ours, n in self._results])

    def _against_the_up_card(self, up: _Hand) -> Floats:
        hands = self.after(up)
        possible = np.array([not (self._rules.peek and each.form == "natural") for each in hands])
        gains = np.array([*map(self.standing, hands)]) * possible[:, np.newaxis]
        return _average(gains) / _average(possible)

    def _playing(self, hand: _Hand) -> Floats:
        """Return a hand's gain against every up card, given that any peek found no natural."""
        if hand.form in ("none", "one", "split"):
            return self._drawing(hand)
        choices = [self._stood[self.numbers[hand]]]
        if hand.offers >> HIT & 1:
            choices.append(self._drawing(hand))
        if hand.offers >> DOUBLE & 1:
            choices.append(self._drawing(hand.doubled()))
        if hand.offers >> SPLIT & 1:
            choices.append(2 * self._drawing(_SPLIT[ACE if hand.soft else hand.total // 2 - 1]))
        if hand.offers >> SURRENDER & 1:
            choices.append(self.playing(_SURRENDERED))
        best: Floats = np.max(choices, axis=0)
        return best

    def _drawing(self, hand: _Hand) -> Floats:
        return _average(map(self.playing, self.after(hand)))


def _average(by_kind: Iterable[Floats]) -> Floats:
    """Average over a pack's cards, adding in order so that every machine rounds alike."""
    *others, ten = by_kind
    return sum(others, 4.0 * ten) / len(RANKS)
