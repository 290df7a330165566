"""Views of chosen positions, for a player's own tests."""

from collections.abc import Iterable, Mapping, Sequence
from operator import sub

from . import events
from .cards import BLACKJACK, NO_CARD, RANKS, SUITS, count_ranks, hand_total, rank_index
from .errors import InputError
from .events import Round
from .rules import CHIP, DEFAULT_RULES, Rules
from .turn import RANK_COUNTS, BatchInfo
from .typecheck import type_checked
from .view import View, single_view


@type_checked
def make_view(
    hand: Sequence[str],
    up_card: str = "",
    *,
    history: Iterable[Round] = (),
    unseen: Mapping[str, int] | None = None,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    pot: int | None = None,
    bet: int = CHIP,
) -> View:
    """The view of a position that you choose.

    By default the unseen cards are one pack less the cards shown. If you give `unseen`, the
    ranks that it leaves out count zero. Under the betting rules, `pot` is by default the opening
    pot, and an empty hand gives the view for a bet.

    >>> view = make_view(["A", "6"], "K")
    >>> view.total, view.soft, view.up_value, view.cards_left
    (17, True, 10, 48)
    """
    has_bets = rules.spec.has_bets
    dealt = bool(hand) or not has_bets
    in_play = Round(tuple(hand), (up_card,) * dealt, None, bet if dealt and has_bets else None)
    log = events.write_log(history, in_play)
    total, soft = hand_total(events.current_hand(log))
    if dealt and (len(hand) < 2 or total >= BLACKJACK):
        raise InputError("a player decides only with two cards or more, and a total below 21")

    shown = events.count_shown(events.current_cards(log) if rules.reshuffle else log)
    contents = _deck_counts(shown, unseen)
    if rules.spec.reuses_discards and shown == contents:  # so they have been shuffled back in
        shown = events.count_shown(events.current_cards(log))
    view = single_view(
        BatchInfo(rules, RANK_COUNTS.pack(*contents), key=b"%d" % seed),
        (total, soft),
        rank_index(up_card) if dealt else NO_CARD,
        log,
        unseen=[*map(sub, contents, shown)],
        pot=(rules.pot if pot is None else pot) if has_bets else None,
    )
    if view.cards_left < 1:
        raise InputError(
            "a player decides only while there is a card to draw, beside any hole card"
        )
    return view


def _deck_counts(shown: list[int], unseen: Mapping[str, int] | None) -> list[int]:
    if unseen is None:
        if max(shown) > SUITS:
            raise InputError("these cards do not fit in one pack: give `unseen` too")
        return [SUITS] * len(RANKS)
    return [seen + hidden for seen, hidden in zip(shown, count_ranks(unseen), strict=True)]
