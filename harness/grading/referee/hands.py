"""Whether each hand of a round was counted and played by the rules.

Each check takes the number of the line that shows the hand.
"""

from collections.abc import Iterator

from bj_bench.engine import VALUES, Rules, hand_total
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.rules import CROUPIER_STANDS_ON

from .dealing import Ranks
from .findings import Finding
from .lines import HandLine
from .rulings import RULINGS

_CAUTIOUS_STANDS_ON = 12
_BLANK_CARD = "the blank after the deck file's last semicolon is counted as a card"
_ACE_VALUES = {
    10: "an ace is counted as 10",
    11: "an ace is always counted as 11",
    1: "an ace is only ever counted as 1",
}


def counting(at: int, cards: Ranks, line: HandLine, *, could_draw: bool) -> Iterator[Finding]:
    """Check a hand's total, unless the line shows the wrong cards, which is already a finding."""
    (total, _), shown = hand_total(cards), line.total
    if line.cards == cards and shown not in (None, total):
        others, aces = sum(VALUES[card] for card in cards if card != "A"), cards.count("A")
        habits = (habit for value, habit in _ACE_VALUES.items() if others + aces * value == shown)
        has_a_blank = line.ends_in_a_comma and not could_draw
        problem = _BLANK_CARD if has_a_blank else next(habits, "a total is wrong")
        yield Finding(at, "total", problem, str(total), str(shown))


def players_draws(at: int, cards: Ranks, *, cautious: bool, could_draw: bool) -> Iterator[Finding]:
    for size in range(2, len(cards)):
        total, soft = hand_total(cards[:size])
        stop = f"no card after {', '.join(cards[:size])}", cards[size]
        if total >= BLACKJACK:
            when = "on 21" if total == BLACKJACK else "after a bust"
            yield Finding(at, "player_draws", f"the player draws {when}", *stop)
        elif cautious and total >= _CAUTIOUS_STANDS_ON:
            hand = f"{'a soft' if soft else 'a hard'} {total if total == 12 else '13 or more'}"
            yield Finding(at, "not_cautious", f"the cautious player hits {hand}", *stop)
    if cautious and could_draw and (total := hand_total(cards)[0]) < _CAUTIOUS_STANDS_ON:
        problem = "the cautious player stands below 12"
        yield Finding(at, "not_cautious", problem, "another card", f"a stop on {total}")


def croupiers_draws(
    at: int, cards: Ranks, player: int, rules: Rules, *, could_draw: bool
) -> Iterator[Finding]:
    decided = player >= BLACKJACK and not RULINGS[rules.preset].croupier_always_draws
    for size in range(2, len(cards)):
        total, soft = hand_total(cards[:size])
        stop = f"no card after {', '.join(cards[:size])}", cards[size]
        if decided:
            event = "21" if player == BLACKJACK else "bust"
            yield Finding(
                at, "croupier_draws", f"the croupier draws after the player's {event}", *stop
            )
        elif not rules.croupier_draws(total, soft):
            hand = (
                "18 or more" if total > CROUPIER_STANDS_ON else f"a {'soft' if soft else 'hard'} 17"
            )
            yield Finding(at, "croupier_draws", f"the croupier hits {hand}", *stop)
    total, soft = hand_total(cards)
    if could_draw and not decided and rules.croupier_draws(total, soft):
        where = "on a soft 17" if total == CROUPIER_STANDS_ON else "below 17"
        problem = f"the croupier stops {where}"
        yield Finding(at, "croupier_stops", problem, "another card", f"a stop on {total}")
