"""A copy of a run's results that anyone may see.

Each field is copied by name, so one that is added later stays private until it is added here.
"""

from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..core.absences import NO_ENTRY, NOTHING_HANDED_IN, Absence
from ..core.faults import Fault
from ..core.results import GateResult, PlayerResult, Results
from ..core.season import RunRecord, Season
from ..stats.comparison import Comparison

# A fault's own message, details and remedy may quote the entry, its output or its path.
_NO_START = "its entry is missing or does not load; bj-bench check says why"
_CAUSES = {
    "exception": "it raised an exception",
    "illegal": "it gave an answer that is not allowed",
    "crash": "its process ended",
    "time": "it ran out of time",
    "memory": "it ran out of memory",
    "scratch": "it wrote too much to files",
    "unsupported": "it needs something that the sandbox lacks",
    "start": f"could not start: {_NO_START}",
}
_FAILED_GATE = GateResult("a condition that the organiser set", passed=False, reason="")

_Names = dict[str, str]  # each player's public name, by its own


def public_results(results: Results) -> Results:
    return _results(results, public_names(results.players))


def public_names(players: list[PlayerResult]) -> _Names:
    """Number the players that share a public name. One whose own name it is comes first."""
    names: _Names = {}
    wanted, taken = {player.public_name for player in players}, set()
    for player in sorted(players, key=lambda each: (each.name != each.public_name, each.number)):
        numbered = (f"{player.public_name} ({number})" for number in count(2))
        choices = chain([player.public_name], (name for name in numbered if name not in wanted))
        names[player.name] = next(name for name in choices if name not in taken)
        taken.add(names[player.name])
    return names


def _results(results: Results, names: _Names) -> Results:
    return Results(
        **_copied(results, "name rules versions limits sandbox metric luck ranked_by"),
        **_copied(results, "until_decided tie_margin"),
        folder=Path(),
        config="",
        seed="",
        decks=_decks(results.decks),
        # Deck files may be used again, so their cards are not replayed.
        transcripts=0 if "files" in results.decks else results.transcripts,
        baseline=names[results.baseline],
        players=[_player(player, names) for player in results.players],
        comparisons=[_comparison(each, names) for each in results.comparisons],
        pairs=[_comparison(each, names) for each in results.pairs],
        gates=[] if results.passed else [_FAILED_GATE],
        confirmation=results.confirmation and _results(results.confirmation, names),
        season=results.season and _season(results.season, names),
    )


def _decks(decks: dict[str, Any]) -> dict[str, Any]:
    public = {key: value for key, value in decks.items() if key in ("count", "distinct", "packs")}
    files = [{"source": f"deck {at + 1}"} for at in range(len(decks.get("files", [])))]
    return public | {"files": files} if files else public


def _player(player: PlayerResult, names: _Names) -> PlayerResult:
    return PlayerResult(
        **_copied(player, "number rank worst_rank decks rounds wins faults flags played adjusted"),
        **_copied(player, "return_per_bet ruined money mistakes low high lockstep sandboxed"),
        model=player.model,
        absence=player.absence and _absence(player.absence),
        name=names[player.name],
        public_name=names[player.name],
        identical_to=[names[twin] for twin in player.identical_to],
        fault_reports=[*map(_fault, player.fault_reports)],
        source=player.source if player.is_built_in else "",
        sha256="",
        params={},
        output=None,
    )


def _absence(absence: Absence) -> Absence:
    is_missing = absence.code == NO_ENTRY
    return Absence(absence.code, NOTHING_HANDED_IN if is_missing else "it was not tried")


def _fault(fault: Fault) -> Fault:
    cause = _CAUSES.get(fault.kind, "it had a fault")
    details = {"reason": _NO_START} if fault.kind == "start" else {}
    return Fault(fault.deck, fault.round, fault.kind, cause, traceback="", details=details)


def _comparison(comparison: Comparison, names: _Names) -> Comparison:
    return replace(comparison, player=names[comparison.player], baseline=names[comparison.baseline])


def _season(season: Season, names: _Names) -> Season:
    return Season(
        runs=[_run(run, names) for run in season.runs],
        movements={names[name]: movement for name, movement in season.movements.items()},
        other_runs=season.other_runs,
    )


def _run(run: RunRecord, names: _Names) -> RunRecord:
    """Copy an earlier run, without the players that have since left and so have no public name."""
    players = [
        replace(player, name=names[player.name], sha256="", params_sha256="")
        for player in run.players
        if player.name in names
    ]
    return RunRecord(id="", date=run.date, name="", conditions={}, decks=run.decks, players=players)


def _copied(record: object, fields: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in fields.split()}
