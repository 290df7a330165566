"""What a player sees when it must decide or bet."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from . import events
from .actions import Action
from .cards import RANKS, SUITS, VALUES, Hand
from .history import Histories, finished_rounds
from .offers import INSURANCE, actions_in
from .payouts import as_money
from .rounds import Round
from .rules import Rules
from .turn import UNSEEN_WIDTH, BatchInfo, Turn

# Before the deal there is no up card.
_RANK_OF_INDEX = (*RANKS, "")
_VALUE_OF_INDEX = (*VALUES.values(), 0)
_ACTIONS_OF_OFFERS = tuple(map(actions_in, range(INSURANCE + 1)))

_FEW_READS = 8  # read ahead once `history` is read this often, plus once for every four views
_READ_AHEAD = 2**14  # bytes of logs, few enough not to use up one decision's time limit


class Score(NamedTuple):
    """The numbers of rounds that the player and the croupier have won so far in a game."""

    player: int
    croupier: int


class _Columns:
    """The data that some views share, as columns. Each view reads its own position in them."""

    batch: BatchInfo
    games: Sequence[int] = (0,)
    soft: Sequence[int]
    up_ranks: Sequence[int]
    unseen: Sequence[int]  # `UNSEEN_WIDTH` counts for each view
    cards_left: Sequence[int]
    pots: Sequence[int] = ()
    offers: Sequence[int]
    logs: bytes
    log_width: int
    histories: Sequence[tuple[Round, ...] | None] = (None,)  # None unless read ahead

    def log(self, position: int) -> bytes:
        start = position * self.log_width
        return self.logs[start : start + self.log_width].rstrip(b"\0")

    def read_history(self, position: int) -> tuple[Round, ...]:
        return finished_rounds(self.log(position))


class _TurnColumns(_Columns):
    histories: list[tuple[Round, ...] | None]

    def __init__(self, batch: BatchInfo, turn: Turn) -> None:
        self.batch, self.games, self.unseen = batch, turn.game_indexes(), turn.unseen_counts()
        self.soft, self.up_ranks, self.offers = turn.soft, turn.up_ranks, turn.offers
        self.cards_left = memoryview(turn.cards_left).cast("H")
        self.pots = memoryview(turn.pots).cast("q")
        self.logs, self.log_width, self.histories = turn.logs, turn.log_width, [None] * turn.size
        self._turn = batch.latest_turn = turn
        self._history_reads = 0

    def read_history(self, position: int) -> tuple[Round, ...]:
        """Read one view's history, and the following views' too if the player asks for many."""
        self._history_reads += 1
        batch, wants_many = self.batch, self._history_reads > _FEW_READS + position // 4
        is_from_an_earlier_turn = self._turn is not batch.latest_turn
        if not wants_many or is_from_an_earlier_turn:
            return super().read_history(position)
        ahead = self._turn.part(position, position + 1 + _READ_AHEAD // (self.log_width + 1))
        batch.histories = batch.histories or Histories(len(batch))
        found: list[tuple[Round, ...]] = batch.histories.catch_up(
            ahead.game_indexes().tolist(), ahead.logs
        )
        self.histories[position : position + ahead.size] = found
        self._history_reads += ahead.size
        return found[0]


class View:
    """What a person at the table could know at one decision or bet, and nothing else.

    A view never changes, so a player may keep it. Most attributes are worked out when they are
    read. To build one in a test, use `make_view`.
    """

    __slots__ = ("_columns", "_position", "total")
    _columns: _Columns
    _position: int

    total: int
    """The hand's best total: below 21 at a decision, and 0 before the deal."""

    @property
    def hand(self) -> tuple[str, ...]:
        """The cards of the hand in play, in the order dealt."""
        return events.current_hand(self._log)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions on offer for this hand. There are none for a bet, or for insurance."""
        if offers := self._columns.offers:
            return _ACTIONS_OF_OFFERS[offers[self._position]]
        return self.rules.spec.actions if self.total else ()

    @property
    def splits(self) -> int:
        """How many times the player has split in this round."""
        return events.current_splits(self._log)

    @property
    def soft(self) -> bool:
        """Whether an ace in the hand counts 11."""
        return self._columns.soft[self._position] == 1

    @property
    def up_card(self) -> str:
        """The rank of the croupier's face-up card, or "" before the deal."""
        return _RANK_OF_INDEX[self._columns.up_ranks[self._position]]

    @property
    def up_value(self) -> int:
        """The value of the croupier's face-up card, with an ace as 11, or 0 before the deal."""
        return _VALUE_OF_INDEX[self._columns.up_ranks[self._position]]

    @property
    def unseen(self) -> dict[str, int]:
        """How many cards of each rank have not been shown, including any hole card."""
        # Written out, as `dict(zip(RANKS, counts))` takes twice as long.
        start = self._position * UNSEEN_WIDTH
        n = self._columns.unseen[start : start + UNSEEN_WIDTH]
        return {
            "A": n[0], "2": n[1], "3": n[2], "4": n[3], "5": n[4], "6": n[5], "7": n[6],
            "8": n[7], "9": n[8], "10": n[9], "J": n[10], "Q": n[11], "K": n[12],
        }  # fmt: skip

    @property
    def cards_left(self) -> int:
        """How many cards can still be drawn: the unseen ones, less any hole card."""
        return self._columns.cards_left[self._position]

    @property
    def discards(self) -> dict[str, int]:
        """How many cards of each rank were used in earlier rounds and are out of the deck."""
        counts, unseen = self._columns.batch.counts(self._game), self.unseen
        held = events.count_shown(events.current_cards(self._log))
        return {rank: counts[at] - held[at] - unseen[rank] for at, rank in enumerate(RANKS)}

    @property
    def packs(self) -> int:
        """How many whole packs the deck began as, or 0 if it is any other mix of cards."""
        counts = self._columns.batch.counts(self._game)
        packs = counts[0] // SUITS
        return packs if counts.count(packs * SUITS) == len(RANKS) else 0

    @property
    def history(self) -> tuple[Round, ...]:
        """This game's finished rounds, oldest first."""
        rounds = self._columns.histories[self._position]
        return self._columns.read_history(self._position) if rounds is None else rounds

    @property
    def score(self) -> Score:
        """The numbers of rounds won so far in this game, by the player and by the croupier."""
        log = self._log
        return Score(log.count(events.PLAYER_WINS), log.count(events.CROUPIER_WINS))

    @property
    def pot(self) -> float | None:
        """The player's money, including this round's bets, or None under rules without bets.

        It is an `int`, unless it ends in a half.
        """
        pots = self._columns.pots
        return as_money(pots[self._position], self.rules.spec.score_scale) if pots else None

    @property
    def bet(self) -> int | None:
        """This round's opening bet, or None if no bet has been made."""
        return events.current_bet(self._log)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._columns.batch.rules

    @property
    def rng(self) -> Random:
        """The player's random generator for this game: reproducible, and no clue to the deck."""
        return self._columns.batch.rng(self._game)

    @property
    def _game(self) -> int:
        return self._columns.games[self._position]

    @property
    def _log(self) -> bytes:
        return self._columns.log(self._position)

    def __repr__(self) -> str:
        return (
            f"View(hand={self.hand}, total={self.total}, soft={self.soft}, "
            f"up_card={self.up_card!r}, cards_left={self.cards_left})"
        )


def views(batch: BatchInfo, turn: Turn) -> Iterator[View]:
    """Yield the view of each waiting game."""
    columns = _TurnColumns(batch, turn)
    for position, total in enumerate(turn.totals):
        view = View()  # an __init__ would double the cost of a simple player's decision
        view._columns = columns
        view._position = position
        view.total = total
        yield view


def single_view(
    batch: BatchInfo,
    hand: Hand,
    up_rank: int,
    log: bytes,
    unseen: list[int],
    pot: int | None,
    offers: int,
) -> View:
    """Build the view of a game that is played alone, at half the cost of using a `Turn`."""
    view, columns = View(), _Columns()
    view._columns, view._position, view.total = columns, 0, hand[0]
    columns.batch, columns.logs, columns.log_width = batch, log, len(log)
    columns.soft, columns.up_ranks, columns.unseen = hand[1:], (up_rank,), tuple(unseen)
    columns.cards_left = (sum(unseen) - (batch.has_hole_card and hand[0] > 0),)
    columns.offers = (offers,)
    if pot is not None:
        columns.pots = (pot,)
    return view
