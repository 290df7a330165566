"""A game's log: what was shown at the table, in order, one byte for each event.

The log is a game's only record. Views, scores and transcripts are all read from it, so they
cannot disagree. A card enters it when it is turned face up, so it never holds a secret.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count, repeat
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
_PLAYERS_CARDS = bytes(range(TO_PLAYER, TO_CROUPIER))
_CROUPIERS_CARDS = bytes(range(TO_CROUPIER, PLAYER_WINS))
_CARD_EVENTS = _PLAYERS_CARDS + _CROUPIERS_CARDS
_BET_DIGITS = bytes(range(BET_DIGIT, 256))
_NOT_ENDINGS = b"\0" + _CARD_EVENTS + _BET_DIGITS
_ONE_ENDING = bytes(PLAYER_WINS if event in _WINNERS else event for event in range(256))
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
    """The rounds that have ended. No Python code runs for each of them, which would be slow."""
    has_bets = not log.isascii()
    cards = log.translate(None, _BET_DIGITS) if has_bets else log
    fields = zip(
        map(_hand, _by_round(cards, _CROUPIERS_CARDS)),
        map(_hand, _by_round(cards, _PLAYERS_CARDS)),
        map(_WINNERS.__getitem__, log.translate(None, _NOT_ENDINGS)),
        map(_bet, _by_round(log, _CARD_EVENTS)) if has_bets else repeat(None),
        strict=False,
    )
    return tuple(map(tuple.__new__, repeat(Round), fields))


class Histories:
    """The finished rounds of many games. As their logs grow, only what is new is read."""

    def __init__(self, games: int) -> None:
        self._rounds: list[tuple[Round, ...]] = [()] * games
        self._read = [0] * games  # how much of each log

    def catch_up(self, games: list[int], logs: bytes) -> list[tuple[Round, ...]]:
        """Those of some games, from their logs as rows of one width."""
        rounds, read, width = self._rounds, self._read, len(logs) // len(games)
        news = [
            logs[start + read[game] : start + width].rstrip(_NOT_ENDINGS)
            for start, game in zip(count(0, width), games)
        ]
        new_rounds, start = finished_rounds(b"".join(news)), 0
        endings = b"\0".join(news).translate(None, _CARD_EVENTS + _BET_DIGITS).split(b"\0")
        for game, new, ended in zip(games, news, endings, strict=True):
            if new:
                rounds[game] += new_rounds[start : (start := start + len(ended))]
                read[game] += len(new)
        return [*map(rounds.__getitem__, games)]


def current_cards(log: bytes) -> bytes:
    """The events of the cards in the round that has not ended."""
    return log[len(log.rstrip(_CARD_EVENTS)) :]


def current_hand(log: bytes) -> tuple[str, ...]:
    return _hand(current_cards(log).translate(None, _CROUPIERS_CARDS))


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


def _by_round(log: bytes, left_out: bytes) -> list[bytes]:
    return log.translate(_ONE_ENDING, left_out).split(bytes([PLAYER_WINS]))


def _bet(events: bytes) -> int | None:
    """The bet that these events begin with, if they do."""
    if len(events) < BET_LENGTH or events[0] < BET_DIGIT:
        return None
    high, middle, low = (digit & 0x7F for digit in events[:BET_LENGTH])
    return CHIP * (high << 14 | middle << 7 | low)


@lru_cache(maxsize=2**14)  # many games' histories then share their hands
def _hand(cards: bytes) -> tuple[str, ...]:
    return tuple([RANKS[event & 0x0F] for event in cards])


def _dealt(hand: Iterable[str], owner: int) -> list[int]:
    return [owner + rank_index(card) for card in hand]
