"""Views of chosen positions, for a player's own tests."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from operator import sub

from . import events
from .actions import SPLIT, Action
from .cards import BLACKJACK, NO_CARD, RANKS, SUITS, count_ranks, hand_total, rank_index
from .errors import InputError, check_type
from .log_writer import write_log
from .offers import HIT_OR_STAND, NOTHING, two_card_offers
from .rounds import Round
from .rules import CHIP, DEFAULT_RULES, Rules, check_rules
from .turn import RANK_COUNTS, BatchInfo
from .view import View, single_view


def make_view(
    hand: Sequence[str],
    up_card: str = "",
    *,
    history: Iterable[Round] = (),
    unseen: Mapping[str, int] | None = None,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    pot: float | None = None,
    bet: int = CHIP,
    splits: int = 0,
) -> View:
    """Build the view of a position that you choose, to test a player with.

    By default the unseen cards are one pack, or six under the casino rules, less the cards shown.
    If you give `unseen`, the ranks that it leaves out count zero. Where there are bets, `pot` is
    by default the opening pot, and an empty hand gives the view for a bet. With `splits`, the hand
    is the first of a round that has been split that many times.

    >>> view = make_view(["A", "6"], "K")
    >>> view.total, view.soft, view.up_value, view.cards_left
    (17, True, 10, 48)
    """
    check_type("hand", hand, Iterable, "a list of cards")
    check_type("history", history, Iterable, "a list of rounds")
    check_rules(rules)
    pot = rules.pot if pot is None else pot
    for name, number in (("seed", seed), ("pot", pot), ("splits", splits)):
        check_type(name, number, (int, Real), "a number")
    has_bets = rules.spec.has_bets
    dealt = bool(hand) or not has_bets
    in_play = Round(tuple(hand), (up_card,) * dealt, None, bet if dealt and has_bets else None)
    most_splits = rules.split_hands - 1 if Action.SPLIT in rules.spec.actions and dealt else 0
    if not 0 <= splits <= most_splits:
        raise InputError(f"splits must be from 0 to {most_splits} here, not {splits}")
    log = write_log(history, in_play, rules, splits)
    total, soft = hand_total(events.current_hand(log))
    if dealt and (len(hand) < 2 or total >= BLACKJACK):
        raise InputError("a player decides only with two cards or more, and a total below 21")
    offers = HIT_OR_STAND if dealt else NOTHING
    if len(hand) == 2:
        check_type("bet", bet, (int, Real), "a number")
        first, second = map(rank_index, hand)
        offers = two_card_offers(rules, first, second, splits, can_pay=pot >= (splits + 2) * bet)
    if splits and rank_index(hand[0]) == RANKS.index("A") and not offers >> SPLIT & 1:
        raise InputError("split aces get one card each, and no decision but whether to split again")

    shown = events.count_shown(events.current_cards(log) if rules.reshuffle else log)
    contents = _deck_counts(shown, unseen, rules.spec.packs)
    if rules.spec.reuses_discards and shown == contents:  # the discards were shuffled back in
        shown = events.count_shown(events.current_cards(log))
    view = single_view(
        BatchInfo(rules, RANK_COUNTS.pack(*contents), key=b"%d" % seed),
        (total, soft),
        rank_index(up_card) if dealt else NO_CARD,
        log,
        unseen=[*map(sub, contents, shown)],
        pot=int(pot * rules.spec.score_scale) if has_bets else None,
        offers=offers,
    )
    if view.cards_left < 1:
        raise InputError(
            "a player decides only while there is a card to draw, beside any hole card"
        )
    return view


def _deck_counts(shown: list[int], unseen: Mapping[str, int] | None, packs: int) -> list[int]:
    if unseen is None:
        if max(shown) > packs * SUITS:
            room = "one pack" if packs == 1 else f"{packs} packs"
            raise InputError(f"these cards do not fit in {room}: give `unseen` too")
        return [packs * SUITS] * len(RANKS)
    return [seen + hidden for seen, hidden in zip(shown, count_ranks(unseen), strict=True)]
