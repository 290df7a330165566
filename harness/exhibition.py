"""The original task: a deck file in, its transcript out. No workers, folder or statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_bench.engine import InputError, Rules
from bj_bench.engine.rules import DEFAULT_RULES
from bj_bench.engine.transcript import BETWEEN_GAMES
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.config.players import named_entrants
from bj_bench.harness.contest import Contest
from bj_bench.harness.deck_sources import DeckFiles, choose_seed
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.faults import Fault
from bj_bench.harness.metrics import default_metric
from bj_bench.harness.schedule import policy_for, probed
from bj_bench.harness.submission import is_module
from bj_bench.harness.workers.runner import InProcess

DEFAULT_PLAYERS = ("cautious", "custom")


@dataclass(frozen=True)
class Exhibition:
    transcript: str
    faults: list[tuple[str, Fault]]  # each with its player's name
    output: str  # what the players printed


def play(
    deck: str | PathLike[str],
    players: Sequence[str | PathLike[str]] = DEFAULT_PLAYERS,
    *,
    rules: Rules = DEFAULT_RULES,
    seed: str | int | None = None,
    sandbox: str = "full",
    debug: bool = False,
) -> Exhibition:
    """Let each player, a built-in's name or a path, play each deck in a file.

    With `debug`, Python players run in this process, with its rights and with no limits.
    """
    decks = DeckFiles([Path(deck)])
    if not (players := [players] if isinstance(players, str) else players):
        raise InputError("at least one player is needed")
    with TemporaryDirectory(prefix="bj-bench-") as scratch:
        entrants = [one for player in players for one in named_entrants(player, Path(scratch))]
        plan = Plan(
            name=str(deck),
            rules=rules,
            seed=choose_seed(seed),
            decks=decks,
            entrants=[_debugged(entrant) for entrant in entrants] if debug else entrants,
            baseline=entrants[0].name,
            metric=default_metric(rules),
            transcripts=len(decks),
        )
        return _play(plan, sandbox)


def _debugged(entrant: Entrant) -> Entrant:
    if entrant.submission is None:
        return entrant
    if not is_module(entrant.submission.original):
        raise InputError(f"{entrant.source}: --debug runs Python players only")
    return replace(entrant, debugged=True, lockstep=False)


def _play(plan: Plan, sandbox: str) -> Exhibition:
    policy = policy_for(plan, sandbox, secrets=[])
    if len(plan.decks) > 1:
        plan = probed(plan, policy, InProcess())
    contest = Contest(plan, policy, InProcess())
    games = [
        game
        for batch in contest.play()
        for deck in zip(*(each.transcripts for each in batch.scores.values()), strict=True)
        for game in deck
    ]
    standings = contest.standings
    return Exhibition(
        transcript=BETWEEN_GAMES.join(games),
        faults=[(each.entrant.name, fault) for each in standings for fault in each.faults],
        output=b"".join(each.output for each in standings).decode(errors="replace"),
    )
