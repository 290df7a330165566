"""Whether each hand of a round was counted and played by the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from bj_bench.engine import VALUES, Rules, hand_total
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.rules import CROUPIER_STANDS_ON
from bj_bench.harness.verification.dealing import Cards
from bj_bench.harness.verification.lines import Hand

_CAUTIOUS_STANDS_ON = 12
_ACE_VALUES = {
    10: "counts an ace as 10",
    11: "always counts an ace as 11",
    1: "counts an ace only as 1",
}


class Slip(NamedTuple):
    """A finding, less its line."""

    kind: str
    problem: str
    expected: str
    found: str


def counting(cards: Cards, line: Hand) -> Iterator[Slip]:
    """A line with other cards than those played has had its fault already."""
    (total, _), shown = hand_total(cards), line.total
    if line.cards == cards and shown not in (None, total):
        others, aces = sum(VALUES[card] for card in cards if card != "A"), cards.count("A")
        habits = (habit for value, habit in _ACE_VALUES.items() if others + aces * value == shown)
        yield Slip("total", next(habits, "a total is wrong"), str(total), str(shown))


def players_draws(cards: Cards, *, cautious: bool, could_draw: bool) -> Iterator[Slip]:
    for size in range(2, len(cards)):
        total, soft = hand_total(cards[:size])
        stop = f"no card after {', '.join(cards[:size])}", cards[size]
        if total >= BLACKJACK:
            when = "on 21" if total == BLACKJACK else "after a bust"
            yield Slip("player_draws", f"the player draws {when}", *stop)
        elif cautious and total >= _CAUTIOUS_STANDS_ON:
            hand = f"{'a soft' if soft else 'a hard'} {total if total == 12 else '13 or more'}"
            yield Slip("not_cautious", f"the cautious player hits {hand}", *stop)
    if cautious and could_draw and (total := hand_total(cards)[0]) < _CAUTIOUS_STANDS_ON:
        problem = "the cautious player stands below 12"
        yield Slip("not_cautious", problem, "another card", f"a stop on {total}")


def croupiers_draws(cards: Cards, player: int, rules: Rules, *, could_draw: bool) -> Iterator[Slip]:
    decided = player >= BLACKJACK and not rules.betting
    for size in range(2, len(cards)):
        total, soft = hand_total(cards[:size])
        stop = f"no card after {', '.join(cards[:size])}", cards[size]
        if decided:
            event = "21" if player == BLACKJACK else "bust"
            yield Slip("croupier_draws", f"the croupier draws after the player's {event}", *stop)
        elif not rules.croupier_draws(total, soft):
            hand = (
                "18 or more" if total > CROUPIER_STANDS_ON else f"a {'soft' if soft else 'hard'} 17"
            )
            yield Slip("croupier_draws", f"the croupier hits {hand}", *stop)
    total, soft = hand_total(cards)
    if could_draw and not decided and rules.croupier_draws(total, soft):
        where = "on a soft 17" if total == CROUPIER_STANDS_ON else "below 17"
        yield Slip(
            "croupier_stops", f"the croupier stops {where}", "another card", f"a stop on {total}"
        )
