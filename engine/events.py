"""A game's log: what was shown at the table, in order, one byte for each event.

The log is a game's only record. Views, scores and transcripts are all read from it, so they
cannot disagree. A card enters it when it is turned face up, so it never holds a secret.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bj_bench.engine.cards import RANKS, rank_index

# A card's event is its owner plus the index of its rank. Zero pads a log to the width of others.
TO_PLAYER = 0x10
TO_CROUPIER = 0x20
# One of these ends each round.
PLAYER_WINS = 0x30
CROUPIER_WINS = 0x31
NO_WINNER = 0x32

Winner = Literal["player", "croupier"] | None

_WINNERS: dict[int, Winner] = {PLAYER_WINS: "player", CROUPIER_WINS: "croupier", NO_WINNER: None}
_ENDINGS = {winner: event for event, winner in _WINNERS.items()}
_CARD_EVENTS = bytes(range(TO_PLAYER, PLAYER_WINS))
_RANK_SHOWN = bytes(event & 0x0F if event in _CARD_EVENTS else 0xFF for event in range(256))


class Round(NamedTuple):
    """A finished round: both hands, and who won. A void round has no winner."""

    player: tuple[str, ...]
    croupier: tuple[str, ...]
    winner: Winner


def finished_rounds(log: bytes) -> tuple[Round, ...]:
    """The rounds that have ended."""
    rounds, start = [], 0
    for end, event in enumerate(log):
        if event in _WINNERS:
            cards = log[start:end]
            hands = _hand(cards, TO_PLAYER), _hand(cards, TO_CROUPIER)
            rounds.append(Round(*hands, _WINNERS[event]))
            start = end + 1
    return tuple(rounds)


def current_hand(log: bytes) -> tuple[str, ...]:
    """The player's cards in the round that has not ended."""
    return _hand(log[len(log.rstrip(_CARD_EVENTS)) :], TO_PLAYER)


def count_shown(log: bytes) -> list[int]:
    """How many cards of each rank have been shown."""
    return list(map(log.translate(_RANK_SHOWN).count, range(len(RANKS))))


def write_log(history: Iterable[Round], hand: Iterable[str], up_card: str) -> bytes:
    """The log of a game with these finished rounds, and this hand still in play."""
    events = []
    for player, croupier, winner in history:
        events += [*_dealt(player, TO_PLAYER), *_dealt(croupier, TO_CROUPIER), _ENDINGS[winner]]
    return bytes(events + _dealt(hand, TO_PLAYER) + _dealt([up_card], TO_CROUPIER))


def _hand(cards: bytes, owner: int) -> tuple[str, ...]:
    return tuple([RANKS[event - owner] for event in cards if event & 0xF0 == owner])


def _dealt(hand: Iterable[str], owner: int) -> list[int]:
    return [owner + rank_index(card) for card in hand]
