"""All that a player is ever told: a `BatchInfo` once, then a `Turn` for each set of decisions.

Both are columns of plain bytes, so that they cross to another process cheaply and can be read
there without NumPy.
"""

from random import Random
from struct import Struct
from typing import Any, Literal, NamedTuple

from .cards import RANKS
from .offers import INSURANCE
from .rules import Rules

RANK_COUNTS = Struct(f"{len(RANKS)}H")  # how many cards there are of each rank
UNSEEN_WIDTH = 16  # counts in a row: one for each rank, then zeros. NumPy copies 16 most quickly


class Turn(NamedTuple):
    """Games that all wait for the same `question`. Each column has an entry for every game."""

    games: bytes  # each game's index in the batch, as native 32-bit numbers
    totals: bytes
    soft: bytes
    up_ranks: bytes
    logs: bytes  # rows of `log_width` bytes, padded with zeros
    log_width: int
    pots: bytes = b""  # native 64-bit numbers of one over `score_scale`, if there is money
    # Rows of counts: bytes, or native 16-bit numbers if a deck has too many cards of one rank.
    # They follow from the logs, but counting those is too slow for a player to do at each decision.
    unseen: bytes = b""
    cards_left: bytes = b""  # native 16-bit numbers; sent with `unseen`, for the same reason
    offers: bytes = b""  # each game's legal moves as bits; empty if every action is always legal

    @property
    def size(self) -> int:
        """How many games wait."""
        return len(self.totals)

    @property
    def is_for_bets(self) -> bool:
        return self.totals[0] == 0

    @property
    def question(self) -> Literal["bet", "insure", "decide"]:
        """The name of the player's method that answers this turn."""
        if self.offers and self.offers[0] == INSURANCE:
            return "insure"
        return "bet" if self.is_for_bets else "decide"

    def part(self, start: int, stop: int) -> "Turn":
        """Return the turn of just the games from `start` to `stop`."""

        def cut(column: bytes) -> bytes:
            width = len(column) // self.size
            return column[start * width : stop * width]

        games, totals, soft, up_ranks, logs = map(cut, self[:5])
        return Turn(games, totals, soft, up_ranks, logs, self.log_width, *map(cut, self[6:]))

    def game_indexes(self) -> memoryview:
        """Read the `games` column as numbers."""
        return memoryview(self.games).cast("I")

    def unseen_counts(self) -> bytes | memoryview:
        """Read the `unseen` column as numbers."""
        is_wide = len(self.unseen) > self.size * UNSEEN_WIDTH
        return memoryview(self.unseen).cast("H") if is_wide else self.unseen


class BatchInfo:
    """What a player knows about a batch of games before any card is dealt."""

    def __init__(self, rules: Rules, contents: bytes, key: bytes, first_deck: int = 1) -> None:
        """
        Args:
            contents: For each game, its deck's `RANK_COUNTS`.
            key: The source of the player's random numbers.
            first_deck: The first game's number in the whole run.
        """
        self.rules, self.has_hole_card = rules, rules.has_hole_card
        self.contents = contents
        self.key = key
        self.first_deck = first_deck
        self.latest_turn: Turn | None = None  # the last turn that views were made from
        self.histories: Any = None  # a `history.Histories`, made when a view first needs it
        self._rngs: dict[int, Random] = {}

    def __len__(self) -> int:
        return len(self.contents) // RANK_COUNTS.size

    def counts(self, game: int) -> tuple[int, ...]:
        """Return how many cards of each rank this game's deck began with."""
        return RANK_COUNTS.unpack_from(self.contents, game * RANK_COUNTS.size)

    def rng(self, game: int) -> Random:
        """Return the player's generator for a game, seeded by the key and the deck's number."""
        if game not in self._rngs:
            self._rngs[game] = Random(b"%b:%d" % (self.key, self.first_deck + game))
        return self._rngs[game]

    def forget_games(self) -> None:
        """Drop what is kept for the games played so far."""
        self._rngs.clear()
        self.latest_turn = self.histories = None
