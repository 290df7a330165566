"""Many shoes, in a tight loop over the table. Any player can be given any way to bet."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.actions import DECLINE
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.cards import PACK_SIZE, RANKS
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import Shuffle
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.engine.rulesets.casino.shoes import open_casino_table
from bj_bench.engine.rulesets.casino.table import CasinoTable
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.outcome import Outcome
from bj_bench.engine.turn import BatchInfo
from bj_bench.harness.core.limits import DEFAULT_LIMITS
from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.entrants.charts import load_chart
from bj_bench.harness.entrants.kinds import BuiltIn, DebuggedModule, Player
from bj_bench.harness.seats.registry import seat_for
from bj_bench.harness.seats.seat import PlayMode, SeatContext
from bj_bench.harness.workers.runner import Runner

CHART = load_chart(Path(__file__).parents[3] / "configs/charts/basic_strategy.csv")
STAND_ON_17 = load_chart(Path(__file__).with_name("stand_on_17.csv"))
ERRATIC = DebuggedModule(Path(__file__).with_name("erratic.py"))

_CARDS_AT_ONCE = 32_000 * 6 * PACK_SIZE

Bettor = Callable[[CasinoTable, Games, BatchInfo, Decks], Counts]


def ramp(table: CasinoTable, games: Games, batch: BatchInfo, shoes: Decks) -> Counts:
    """Bet as `hi_lo` does."""
    seat = seat_for(BuiltIn("hi_lo"), SeatContext(batch, {}, PlayMode(), DEFAULT_LIMITS, None))
    return seat.ask(table.turn(games, with_logs=False)).moves.astype(np.intp)


def martingale(table: CasinoTable, games: Games, batch: BatchInfo, shoes: Decks) -> Counts:
    """Bet enough to end one chip ahead, which doubles the bet after each loss."""
    behind = table.rules.pot - table.pot[games] // table.rules.spec.score_scale
    return np.clip(behind // CHIP * CHIP + CHIP, CHIP, table.rules.max_bet)


def foresight(table: CasinoTable, games: Games, batch: BatchInfo, shoes: Decks) -> Counts:
    """Cheat, by betting the most when the first card will be an ace."""
    coming = shoes.cards[games, -table.cards_left(games)]
    return np.where(coming == RANKS.index("A"), table.rules.max_bet, CHIP)


class Shoes(NamedTuple):
    """Each array has an entry for every shoe."""

    rounds: Floats
    gains: Floats
    staked: Floats  # the sum of the opening bets
    squares: Floats  # the sum of each round's gain squared
    luck: Floats
    spread: Floats

    @classmethod
    def joined(cls, parts: Iterator[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def of(cls, outcome: Outcome, luck: Sequence[Floats]) -> Self:
        assert outcome.money is not None
        return cls(*np.array([outcome.rounds(), *outcome.money, *luck]))

    def part(self, start: int, stop: int) -> Self:
        return type(self)(*(each[start:stop] for each in self))

    @property
    def mean_bet(self) -> float:
        return float(self.staked.sum() / self.rounds.sum())

    @property
    def adjusted(self) -> Counts:
        return self.scores["adjusted"]

    @property
    def scores(self) -> dict[str, Counts]:
        """The played and the adjusted scores, as whole numbers of one over `ADJUSTED_SCALE`."""
        both = np.rint(np.array([self.gains, self.gains - self.luck]) * ADJUSTED_SCALE)
        return dict(zip(("played", "adjusted"), both.astype(np.intp), strict=True))


@dataclass(frozen=True)
class Gambler:
    player: Player
    rules: Rules
    bettor: Bettor | None = None  # otherwise the player bets for itself
    packs: int = 6
    params: dict[str, float] = field(default_factory=dict)

    def play(self, runner: Runner, seed: str, shoes: range, *, with_luck: bool) -> Iterator[Shoes]:
        step = _CARDS_AT_ONCE // (self.packs * PACK_SIZE)
        parts = (shoes[start : start + step] for start in range(0, len(shoes), step))
        jobs = (_Job(self, Shuffle.of(seed, part, self.packs), with_luck) for part in parts)
        return (played for _, played in runner.map(jobs, wanted=lambda _: True))

    def record(self, runner: Runner, seed: str, count: int) -> Shoes:
        return Shoes.joined(self.play(runner, seed, range(count), with_luck=True))


@dataclass(frozen=True)
class _Job:
    gambler: Gambler
    shuffle: Shuffle
    with_luck: bool

    def __call__(self) -> Shoes:
        rules, shoes = self.gambler.rules, self.shuffle.ready()
        table = self._play(shoes)
        outcome, luck = table.outcome(), np.zeros((2, len(shoes)))
        if self.with_luck:
            luck[:] = CASINO.luck.measure(table.logs, shoes, rules, "money")
        return Shoes.of(outcome, [*luck])

    def _play(self, shoes: Decks) -> CasinoTable:
        rules, bettor = self.gambler.rules, self.gambler.bettor
        table = open_casino_table(shoes, rules)
        key = repr(self.gambler.params).encode()  # so that two players never slip in step
        batch = BatchInfo(rules, shoes.contents(), key, shoes.first + 1)
        context = SeatContext(batch, self.gambler.params, PlayMode(), DEFAULT_LIMITS, None)
        with closing(seat_for(self.gambler.player, context)) as seat:
            seat.prepare(len(shoes))
            table.counts_unseen = seat.reads_logs or seat.counts_cards or bettor is ramp
            moves, waiting = np.zeros(len(shoes), np.intp), table.begin(np.arange(len(shoes)))
            while waiting.size:
                groups = zip(("bet", "insure", "decide"), table.by_question(waiting), strict=True)
                for question, games in (group for group in groups if group[1].size):
                    if question == "bet" and bettor:
                        moves[games] = bettor(table, games, batch, shoes)
                    elif question in seat.questions:
                        moves[games] = seat.ask(table.turn(games, with_logs=seat.reads_logs)).moves
                    else:
                        moves[games] = CHIP if question == "bet" else DECLINE
                waiting = table.act(waiting, moves.take(waiting))
        return table
