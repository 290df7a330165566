"""A game's log: what was shown at the table, in order, one byte for each event.

The log is a game's only record. Views, scores and transcripts are all read from it, so they
cannot disagree. A card enters it when it is turned face up, so it never holds a secret.
"""

from functools import lru_cache
from typing import Any

from .actions import ACTION_OF_CODE, SPLIT, Action
from .cards import RANKS
from .payouts import NATURAL_PAYS
from .rules import CHIP, Rules

# A card's event is its owner plus the index of its rank. Zero pads a log to the width of others.
TO_PLAYER = 0x10
TO_CROUPIER = 0x20
# One of these ends each round.
PLAYER_WINS = 0x30
CROUPIER_WINS = 0x31
NO_WINNER = 0x32
# A bet begins a round, where there is money: its number of chips, as three digits in base 128.
BET_DIGIT = 0x80
BET_LENGTH = 3
# These events are logged only under rules where the cards alone do not say what happened.
MOVE = 0x40  # plus its code, for each answer; any card that it draws comes after
TERMS = 0x50  # plus the place in `NATURAL_PAYS` of what a natural wins; it follows the bet
SPLIT_CARD = 0x60  # plus its rank: a card that has been shown already begins a split hand


PLAYERS_CARDS = bytes(range(TO_PLAYER, TO_CROUPIER))
CROUPIERS_CARDS = bytes(range(TO_CROUPIER, PLAYER_WINS))
_CARD_EVENTS = PLAYERS_CARDS + CROUPIERS_CARDS
BET_DIGITS = bytes(range(BET_DIGIT, 256))
DETAILS = bytes(range(MOVE, BET_DIGIT))
AFTER_THE_BET = _CARD_EVENTS + DETAILS
_NOT_THE_PLAYERS = CROUPIERS_CARDS + DETAILS
_RANK_SHOWN = bytes(event & 0x0F if event in _CARD_EVENTS else 0xFF for event in range(256))


def read_hands(events: bytes) -> list[tuple[tuple[str, ...], tuple[Action, ...]]]:
    """Read each hand's cards and actions from a round. A split hand's first action is split."""
    hands: list[tuple[list[str], list[Action]]] = [([], [])]
    for event in events:
        kind, detail = event & 0xF0, event & 0x0F
        if kind == TO_PLAYER:
            hands[-1][0].append(RANKS[detail])
        elif kind == SPLIT_CARD:
            hands.append(([RANKS[detail]], [Action.SPLIT]))
        elif event == MOVE + SPLIT:
            hands.pop()
        elif kind == MOVE and detail in ACTION_OF_CODE:
            hands[-1][1].append(ACTION_OF_CODE[detail])
    return [(tuple(cards), tuple(actions)) for cards, actions in hands]


def current_cards(log: bytes) -> bytes:
    """Return the events of the unfinished round, without its bet."""
    return log[len(log.rstrip(AFTER_THE_BET)) :]


def current_hand(log: bytes) -> tuple[str, ...]:
    if MOVE + SPLIT in (events := current_cards(log)):
        return read_hands(events)[-1][0]
    return read_hand(events.translate(None, _NOT_THE_PLAYERS))


def current_splits(log: bytes) -> int:
    return current_cards(log).count(MOVE + SPLIT)


def current_bet(log: bytes) -> int | None:
    before_the_cards = log.rstrip(AFTER_THE_BET)
    return None if before_the_cards == log else read_bet(before_the_cards[-BET_LENGTH:])


def bet_events(bet: Any) -> list[Any]:
    """Encode a bet, or an array of bets, as events."""
    chips = bet // CHIP
    return [BET_DIGIT | chips >> 7 * place & 0x7F for place in reversed(range(BET_LENGTH))]


def terms_event(rules: Rules) -> int:
    return TERMS + [*NATURAL_PAYS].index(rules.natural_pays)


def count_shown(log: bytes) -> list[int]:
    """Count the cards of each rank that have been shown."""
    return list(map(log.translate(_RANK_SHOWN).count, range(len(RANKS))))


def read_bet(events: bytes) -> int | None:
    """Decode the bet that these events begin with, or return None if there is none."""
    if len(events) < BET_LENGTH or events[0] < BET_DIGIT:
        return None
    high, middle, low = (digit & 0x7F for digit in events[:BET_LENGTH])
    return CHIP * (high << 14 | middle << 7 | low)


@lru_cache(maxsize=2**14)  # many games' histories then share their hands
def read_hand(cards: bytes) -> tuple[str, ...]:
    return tuple([RANKS[event & 0x0F] for event in cards])
