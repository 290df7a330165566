"""Any deck of a finished run, played again from its stored moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from os import PathLike

from bj_bench.engine import InputError, Round, Rules
from bj_bench.engine.errors import quoted
from bj_bench.engine.rules import DEFAULT_RULES

from ..analysis.decisions import Decision, review
from ..core.absences import Absence
from ..core.arguments import check_range, type_checked
from ..core.calls import Call
from ..core.faults import Fault
from ..core.results import PlayerResult, Results
from ..store.calls import CallFile
from ..store.database import Database, SavedBatch
from ..store.saved import database_of, load_batch, load_results


@dataclass(frozen=True)
class Replay:
    """One player's game on one deck."""

    player: str
    deck: int
    metric: str  # what the decisions' values are in
    rounds: tuple[Round, ...]
    decisions: list[Decision]  # made in those rounds
    fault: Fault | None = None  # that ended the game
    disqualified: bool = False  # on an earlier deck, so that there was no game
    rules: Rules = DEFAULT_RULES
    calls: list[Call] = field(default_factory=list)  # of a language model, in order
    absence: Absence | None = None  # why it played no game at all, if that was by no fault


@type_checked
def replay(run: str | PathLike[str], deck: int, players: Sequence[str] = ()) -> list[Replay]:
    """Replay the games of `players`, or of everyone, on deck number `deck` of a run's folder."""
    results = load_results(run)
    check_range(f"{results.folder}: the deck's number", deck, results.decks["count"])
    names = [players] if isinstance(players, str) else players
    chosen = [_named(results, name) for name in names]
    database = database_of(results)
    batch = load_batch(database, results, deck)
    everyone = sorted(results.players, key=lambda player: player.number)
    return [_game(results, database, batch, deck, player) for player in chosen or everyone]


def _named(results: Results, name: str) -> PlayerResult:
    players = {player.name: player for player in results.players}
    if name not in players:
        nearest = "".join(get_close_matches(name, players, n=1, cutoff=0))
        cause = f"no player is called {quoted(name)}; the nearest is {quoted(nearest)}"
        raise InputError(f"{results.folder}: {cause}")
    return players[name]


def _game(
    results: Results, database: Database, batch: SavedBatch, deck: int, player: PlayerResult
) -> Replay:
    faults, record = player.forfeits([deck]), database.moves(batch, player.number)
    game = partial(Replay, player.name, deck, results.game_metric.name, rules=results.rules)
    if record is None or faults == {deck: None}:
        return game((), [], disqualified=True, absence=player.absence)

    row, metric = batch.indexes.index(deck - 1), results.game_metric
    rounds, decisions = review(batch.decks, record, row, results.rules, metric)
    if fault := faults.get(deck):
        rounds = rounds[: fault.round - 1]
        decisions = [decision for decision in decisions if decision.round < fault.round]
    calls = CallFile(results.folder).by_game() if player.model else {}
    return game(rounds, decisions, fault, calls=calls.get((player.name, deck), []))
