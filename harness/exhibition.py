"""The original task: a deck file in, its transcript out. No workers, folder or statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_bench.engine import InputError, Rules
from bj_bench.engine.rules import DEFAULT_RULES
from bj_bench.engine.transcript import BETWEEN_GAMES
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.config.players import find_entrants
from bj_bench.harness.config.schema import PlayerSection
from bj_bench.harness.deck_sources import DeckFiles, choose_seed
from bj_bench.harness.faults import Fault
from bj_bench.harness.limits import Limits
from bj_bench.harness.metrics import METRICS
from bj_bench.harness.schedule import jobs_for, policy_for
from bj_bench.harness.standing import Standing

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
) -> Exhibition:
    """Let each player, a built-in's name or a path, play each deck in a file."""
    decks = DeckFiles([Path(deck)])
    names = [players] if isinstance(players, str) else [fspath(player) for player in players]
    if not names or not all(names):
        raise InputError("a player is a built-in's name or a path, and at least one is needed")
    with TemporaryDirectory(prefix="bj-bench-") as scratch:
        entries = [PlayerSection.model_validate(name) for name in names]
        entrants = [one for entry in entries for one in find_entrants(entry, Path(), Path(scratch))]
        plan = Plan(
            name=str(deck),
            rules=rules,
            seed=choose_seed(seed),
            decks=decks,
            entrants=entrants,
            baseline=entrants[0].name,
            metric=METRICS["wins"],
            transcripts=len(decks),
            limits=Limits(),
        )
        return _play(plan, sandbox)


def _play(plan: Plan, sandbox: str) -> Exhibition:
    standings = [Standing(entrant, plan.metric) for entrant in plan.entrants]
    games: list[list[str]] = [[] for _ in standings]
    output = b""
    for number, job in enumerate(jobs_for(plan, policy_for(plan, sandbox, secrets=[]))):
        seat = number % len(standings)
        played = None if standings[seat].disqualified_by else job()
        games[seat] += standings[seat].add(job, played).transcripts
        output += played.output if played else b""
    return Exhibition(
        transcript=BETWEEN_GAMES.join(game for deck in zip(*games, strict=True) for game in deck),
        faults=[(each.entrant.name, fault) for each in standings for fault in each.faults],
        output=output.decode(errors="replace"),
    )
