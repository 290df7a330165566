"""What the reports show of the games themselves, worked out from the stored moves."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bj_bench.engine import Round, View
from bj_bench.engine.arrays import Counts
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table, replay_moves
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.payouts import plain_amount
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.moves import MoveCodec, MoveRecord
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.text import printable

from ...analysis.decisions import Decision, RecordedMove, moves_at_faults, recorded_moves, valued
from ...analysis.habits import MORE_FOR_BETS, USUAL_PACKS, Habits
from ...core.calls import Call
from ...core.faults import Fault
from ...core.questions import describe_position
from ...core.results import PlayerResult, Results
from ...store.calls import CallFile
from ...store.database import SavedBatch
from ...store.saved import database_of, load_batch
from ..faults import FaultGroup, fault_groups, last_deck_played
from .charts import MoveCounts
from .replays import EncodedGame, encode_replies, encode_round, priced

CARDS_CHARTED = 260_000  # of each player's games: 5,000 packs
_BATCHES_KEPT = 32


class StoredGame(NamedTuple):
    rounds: tuple[Round, ...]  # before any fault
    score: float
    decisions: list[Decision] | None  # None if they were not valued


class _Stretch(NamedTuple):
    """One player's games on some decks of one batch."""

    numbers: range  # of the decks, from 1
    decks: Decks
    record: MoveRecord | None  # None if the player was already disqualified


def _joined(stretches: list[_Stretch], codec: MoveCodec) -> tuple[Decks, MoveRecord]:
    """Join consecutive stretches, since a turn takes about as long for many games as for few."""
    cards = Decks.from_rows([row.tobytes() for each in stretches for row in each.decks.cards]).cards
    parts = [codec.unpack(each.record) for each in stretches if each.record is not None]
    turns = max(map(len, parts))
    moves = np.hstack([np.pad(part, ((0, turns - len(part)), (0, 0))) for part in parts])
    return replace(stretches[0].decks, cards=cards), codec.pack([*moves], len(cards))


class StoredGames:
    """A finished run's games. A player is found by its number, and may go by another name."""

    def __init__(
        self, results: Results, most_faults: int | None = None, *, with_replies: bool = False
    ) -> None:
        """Only each player's first `most_faults` faults are traced to their hands, if given.

        Language models' replies are private, and are left out unless they are asked for.
        """
        self.database = database_of(results)
        self._results, self._rules, self._metric = results, results.rules, results.game_metric
        self._most_faults, self._with_replies = most_faults, with_replies
        self._batches: deque[SavedBatch] = deque(maxlen=_BATCHES_KEPT)
        self._at_faults: dict[int, dict[int, RecordedMove]] = {}

    @cached_property
    def fresh(self) -> "StoredGames":
        """The games on the fresh decks, for a run that has a confirmation."""
        assert self._results.confirmation
        stage = self._results.confirmation
        return StoredGames(stage, self._most_faults, with_replies=self._with_replies)

    @cached_property
    def _calls(self) -> dict[tuple[str, int], list[Call]]:
        return CallFile(self._results.folder).by_game() if self._with_replies else {}

    def decks_within(self, cards: int) -> int:
        """Count the first decks that together hold at most `cards` cards."""
        decks = 0
        while decks < self._results.decks["count"]:
            rows, width = map(int, self._batch(decks + 1).decks.cards.shape)
            if cards < rows * width:
                return decks + cards // width
            decks, cards = decks + rows, cards - rows * width
        return decks

    def games(
        self, player: PlayerResult, decks: range, valued_to: int = 0
    ) -> dict[int, StoredGame]:
        """Replay games by deck. Decisions are valued up to deck `valued_to`, at 1 ms each."""
        return {
            number: game
            for stretch in self._stretches(player, decks)
            for number, game in self._play(player, stretch, valued_to)
        }

    def chart(self, player: PlayerResult) -> MoveCounts:
        chart, at_faults = MoveCounts(self._rules), self._moves_at_faults(player)
        for move in at_faults.values():
            chart.note_fault(move.view)
        charted = range(1, self.decks_within(CARDS_CHARTED) + 1)
        played = [each for each in self._stretches(player, charted) if each.record is not None]
        if not played:
            return chart
        decks, record = _joined(played, rule_set(self._rules).moves)
        own_turns = np.full(len(decks), np.inf)  # moves past a fault are not the player's
        for deck in player.forfeits(charted[: len(decks)]):
            own_turns[deck - 1] = at_faults[deck].turn if deck in at_faults else 0
        table = open_table(decks, self._rules)
        table.counts_unseen = False
        for turn, (games, moves) in enumerate(replay_moves(table, record)):
            decisions = (turn < own_turns[games]) & (table.player.total(games) > 0)
            chart.note(table, games[decisions], moves[decisions])
        return chart

    def habits(self, player: PlayerResult) -> Habits:
        habits = Habits(self._rules, self._metric)
        width = self._batch(1).decks.cards.shape[1]
        cards = MORE_FOR_BETS * USUAL_PACKS * PACK_SIZE * width // self._rules.cards_used(width)
        first = range(1, max(self.decks_within(cards), 1) + 1)
        for numbers, decks, record in self._stretches(player, first):
            rows = {deck - numbers.start for deck in player.forfeits(numbers)}
            habits.add(decks, record, rows.__contains__)
        return habits

    def cost_of_forfeits(self, player: PlayerResult) -> float | None:
        """Return how far a player's forfeits pulled its mean below that of its other decks."""
        forfeited = player.faults + player.decks - last_deck_played(player)
        if not 0 < forfeited < player.decks:
            return None
        mean: float = getattr(player, self._results.ranked_by)
        if self._results.metric != self._metric.name:  # the figure that ranks is no deck's mean
            if not player.money:
                return None
            mean = (
                CHIP * player.money.units_per_100_rounds.value / 100 * player.rounds / player.decks
            )
        worst = float(self._worst_scores(self._batch(1).decks).mean())
        return (mean - worst) * forfeited / (player.decks - forfeited)

    def fault_views(self, player: PlayerResult) -> dict[int, View]:
        """Return the view at each fault, by deck. A fault before any question has no view."""
        return {deck: move.view for deck, move in self._moves_at_faults(player).items()}

    def faults(self, player: PlayerResult) -> list[FaultGroup]:
        return fault_groups(player, self.fault_views(player))

    def encoded(
        self, player: PlayerResult, decks: range, valued_to: int = 0
    ) -> dict[int, EncodedGame]:
        forfeits = player.forfeits(decks)
        return {
            deck: EncodedGame(
                [encode_round(played, self._rules) for played in rounds],
                score,
                self._why_forfeited(player, forfeits[deck]) if deck in forfeits else "",
                None if decisions is None else list(map(priced, decisions)),
                encode_replies(self._calls.get((player.name, deck), []), decisions, len(rounds)),
            )
            for deck, (rounds, score, decisions) in self.games(player, decks, valued_to).items()
        }

    def _play(
        self, player: PlayerResult, stretch: _Stretch, valued_to: int
    ) -> Iterator[tuple[int, StoredGame]]:
        numbers, decks, record = stretch
        table, forfeits = open_table(decks, self._rules), player.forfeits(numbers)
        decisions: dict[int, list[Decision]] = {
            row: [] for row, deck in enumerate(numbers) if deck <= valued_to
        }
        last_rounds = {deck: fault.round - 1 if fault else 0 for deck, fault in forfeits.items()}
        if record is not None:
            moves = recorded_moves(table, decks, record, list(decisions))
            own = (
                e for e in moves if len(e.view.history) < last_rounds.get(numbers[e.row], np.inf)
            )
            for row, decision in valued(own, self._metric):
                decisions[row].append(decision)
        scores, worst = table.outcome().score(self._metric.name), self._worst_scores(decks)
        for row, deck in enumerate(numbers):
            rounds = finished_rounds(table.log(row))[: last_rounds.get(deck)]
            score = plain_amount((worst if deck in forfeits else scores)[row])
            yield deck, StoredGame(rounds, score, decisions.get(row))

    def _worst_scores(self, decks: Decks) -> Counts:
        rules = self._rules
        return rule_set(rules).score_bounds(decks.sizes(), rules, self._metric.name).worst

    def _why_forfeited(self, player: PlayerResult, fault: Fault | None) -> str:
        if fault is None:
            return "it was already disqualified"
        move = self._moves_at_faults(player).get(fault.deck)
        position = f", {describe_position(move.view)}" if move else ""
        return f"{printable(fault.kind)} fault in round {fault.round}{position}"

    def _moves_at_faults(self, player: PlayerResult) -> dict[int, RecordedMove]:
        if player.number not in self._at_faults:
            faults = player.fault_reports[: self._most_faults]
            rounds = {each.deck: each.round for each in faults if each.kind != "start"}
            self._at_faults[player.number] = dict(self._trace(player, rounds))
        return self._at_faults[player.number]

    def _trace(
        self, player: PlayerResult, rounds: dict[int, int]
    ) -> Iterator[tuple[int, RecordedMove]]:
        """Find the move at each fault, given its round by deck. No other batch is loaded."""
        while rounds:
            last = self._batch(first := min(rounds)).indexes.stop
            here = {deck - first: rounds[deck] for deck in rounds if deck <= last}
            ((_, decks, record),) = self._stretches(player, range(first, first + max(here) + 1))
            if record is not None:
                for row, move in moves_at_faults(decks, record, self._rules, here).items():
                    yield first + row, move
            rounds = {deck: rounds[deck] for deck in rounds if deck > last}

    def _stretches(self, player: PlayerResult, decks: range) -> Iterator[_Stretch]:
        while decks:
            batch = self._batch(decks.start)
            numbers = decks[: batch.indexes.stop - decks.start + 1]
            start = decks.start - 1 - batch.indexes.start
            stop, record = start + len(numbers), self.database.moves(batch, player.number)
            yield _Stretch(
                numbers,
                batch.decks.part(start, stop),
                None if record is None else record[start:stop],
            )
            decks = decks[len(numbers) :]

    def _batch(self, deck: int) -> SavedBatch:
        batch = next((each for each in self._batches if deck - 1 in each.indexes), None)
        if batch is None:
            self._batches.append(batch := load_batch(self.database, self._results, deck))
        return batch
