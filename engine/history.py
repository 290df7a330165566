"""Reading the finished rounds from a game's log."""

from itertools import count, repeat

from .events import (
    AFTER_THE_BET,
    BET_DIGITS,
    BET_LENGTH,
    CROUPIERS_CARDS,
    DETAILS,
    PLAYER_WINS,
    PLAYERS_CARDS,
    TERMS,
    read_bet,
    read_hand,
)
from .rounds import WINNERS, DetailedRound, Round

_NOT_ENDINGS = b"\0" + AFTER_THE_BET + BET_DIGITS
_ONE_ENDING = bytes(PLAYER_WINS if event in WINNERS else event for event in range(256))


def finished_rounds(log: bytes) -> tuple[Round, ...]:
    """Read a log's finished rounds. It maps built-ins, as a Python loop would be slow."""
    has_bets = not log.isascii()
    cards = log.translate(None, BET_DIGITS + DETAILS) if has_bets else log
    fields = zip(
        map(read_hand, _by_round(cards, CROUPIERS_CARDS)),
        map(read_hand, _by_round(cards, PLAYERS_CARDS)),
        map(WINNERS.__getitem__, log.translate(None, _NOT_ENDINGS)),
        map(read_bet, _by_round(log, AFTER_THE_BET)) if has_bets else repeat(None),
        strict=False,
    )
    if not (has_bets and log[BET_LENGTH] & 0xF0 == TERMS):
        return tuple(map(tuple.__new__, repeat(Round), fields))
    rounds: tuple[DetailedRound, ...] = tuple(map(tuple.__new__, repeat(DetailedRound), fields))
    for played, events in zip(rounds, _by_round(log, b""), strict=False):
        played.events = events
    return rounds


class Histories:
    """The finished rounds of many games. As their logs grow, only what is new is read."""

    def __init__(self, games: int) -> None:
        self._rounds: list[tuple[Round, ...]] = [()] * games
        self._read = [0] * games  # how many bytes of each log have been read

    def catch_up(self, games: list[int], logs: bytes) -> list[tuple[Round, ...]]:
        """Return these games' finished rounds, given their logs as rows of one width."""
        rounds, read, width = self._rounds, self._read, len(logs) // len(games)
        news = [
            logs[start + read[game] : start + width].rstrip(_NOT_ENDINGS)
            for start, game in zip(count(0, width), games)
        ]
        new_rounds, start = finished_rounds(b"".join(news)), 0
        endings = b"\0".join(news).translate(None, AFTER_THE_BET + BET_DIGITS).split(b"\0")
        for game, new, ended in zip(games, news, endings, strict=True):
            if new:
                rounds[game] += new_rounds[start : (start := start + len(ended))]
                read[game] += len(new)
        return [*map(rounds.__getitem__, games)]


def _by_round(log: bytes, left_out: bytes) -> list[bytes]:
    return log.translate(_ONE_ENDING, left_out).split(bytes([PLAYER_WINS]))
