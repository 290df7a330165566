"""A game's log: what was shown at the table, in order, one byte for each event.

The log is a game's only record. Views, scores and transcripts are all read from it, so they
cannot disagree. A card enters it when it is turned face up, so it never holds a secret.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .cards import RANKS, rank_index
from .errors import InputError
from .rules import CHIP, MAX_BET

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

Winner = Literal["player", "croupier"] | None

_WINNERS: dict[int, Winner] = {PLAYER_WINS: "player", CROUPIER_WINS: "croupier", NO_WINNER: None}
_ENDINGS = {winner: event for event, winner in _WINNERS.items()}
_CARD_EVENTS = bytes(range(TO_PLAYER, PLAYER_WINS))
NO_ENDINGS = bytes(event for event in range(256) if event not in _WINNERS)
_NOT_THE_PLAYERS, _NOT_THE_CROUPIERS = (
    bytes(event for event in range(256) if event & 0xF0 != owner)
    for owner in (TO_PLAYER, TO_CROUPIER)
)
_ROUND = re.compile(b"[^%b]*[%b]" % (bytes(_WINNERS), bytes(_WINNERS)))
_RANK_SHOWN = bytes(event & 0x0F if event in _CARD_EVENTS else 0xFF for event in range(256))


class Round(NamedTuple):
    """A finished round: both hands, and who won. A tied or void round has no winner."""

    player: tuple[str, ...]
    croupier: tuple[str, ...]
    winner: Winner
    bet: int | None = None

    @property
    def gain(self) -> int:
        """What it did to the pot."""
        return {"player": 1, "croupier": -1, None: 0}[self.winner] * (self.bet or 0)


def finished_rounds(log: bytes) -> tuple[Round, ...]:
    """The rounds that have ended."""
    rounds = []
    for played in _ROUND.findall(log):
        player = _hand(played.translate(None, _NOT_THE_PLAYERS))
        croupier = _hand(played.translate(None, _NOT_THE_CROUPIERS))
        bet = _bet(played) if played[0] >= BET_DIGIT else None
        # It takes half as long as `Round(...)`.
        rounds.append(tuple.__new__(Round, (player, croupier, _WINNERS[played[-1]], bet)))
    return tuple(rounds)


def current_cards(log: bytes) -> bytes:
    """The events of the cards in the round that has not ended."""
    return log[len(log.rstrip(_CARD_EVENTS)) :]


def current_hand(log: bytes) -> tuple[str, ...]:
    return _hand(current_cards(log).translate(None, _NOT_THE_PLAYERS))


def current_bet(log: bytes) -> int | None:
    before_the_cards = log.rstrip(_CARD_EVENTS)
    return None if before_the_cards == log else _bet(before_the_cards[-BET_LENGTH:])


def bet_events(bet: Any) -> list[Any]:
    """The events for a bet, or for an array of bets."""
    return [BET_DIGIT | bet // CHIP >> 7 * place & 0x7F for place in reversed(range(BET_LENGTH))]


def count_shown(log: bytes) -> list[int]:
    """How many cards of each rank have been shown."""
    return list(map(log.translate(_RANK_SHOWN).count, range(len(RANKS))))


def write_log(history: Iterable[Round], in_play: Round) -> bytes:
    """The log of a game with these finished rounds, and that one unfinished."""
    events = []
    for player, croupier, winner, bet in (*(Round(*each) for each in history), in_play):
        if bet is not None and bet not in range(CHIP, MAX_BET + 1, CHIP):
            raise InputError(f"a bet is a multiple of 5, from 5 to {MAX_BET:,}, not {bet!r}")
        events += bet_events(int(bet)) if bet else []
        events += [*_dealt(player, TO_PLAYER), *_dealt(croupier, TO_CROUPIER), _ENDINGS[winner]]
    return bytes(events[:-1])


def _bet(events: bytes) -> int | None:
    """The bet that these events begin with, if they do."""
    if len(events) < BET_LENGTH or events[0] < BET_DIGIT:
        return None
    high, middle, low = (digit & 0x7F for digit in events[:BET_LENGTH])
    return CHIP * (high << 14 | middle << 7 | low)


@lru_cache(maxsize=2**14)
def _hand(cards: bytes) -> tuple[str, ...]:
    return tuple([RANKS[event & 0x0F] for event in cards])


def _dealt(hand: Iterable[str], owner: int) -> list[int]:
    return [owner + rank_index(card) for card in hand]
