"""Playing one deck file for its transcript, with no workers, folder or statistics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError, Rules
from bj_bench.engine.rules import DEFAULT_RULES
from bj_bench.engine.transcript import BETWEEN_GAMES

from ..config.arguments import default_baseline, distinct_entrants
from ..config.inline import config_document
from ..config.players import with_default_chart
from ..config.schema import Config
from ..config.validate import validated
from ..core.arguments import type_checked, warn
from ..core.deck_sources import DeckFiles, choose_seed
from ..core.faults import Fault
from ..core.limits import DEFAULT_LIMITS
from ..core.metrics import default_metric
from ..core.scratch import scratch_folder
from ..entrants.entrant import Entrant
from ..entrants.forms import is_notebook, is_python
from ..entrants.kinds import DebuggedModule, Module, Program, Source
from ..entrants.submission import MAX_MB, entries_up_to
from ..sandbox.interface import Sandbox
from ..tournament.builds import with_sources_built
from ..tournament.plan import Plan
from ..tournament.schedule import probe_all, sandbox_for
from ..tournament.tournament import Tournament
from ..workers.runner import InProcess

DEFAULT_PLAYERS = ("cautious", "custom")


@dataclass(frozen=True)
class Exhibition:
    """The games that `play` showed, with any faults and anything that the players printed."""

    transcript: str
    faults: list[tuple[str, Fault]]  # each with its player's name
    output: str  # what the players printed


@type_checked
def play(
    deck: str | PathLike[str],
    players: str | PathLike[str] | Sequence[str | PathLike[str]] = DEFAULT_PLAYERS,
    *,
    rules: Rules = DEFAULT_RULES,
    seed: str | int | None = None,
    sandbox: str = "full",
    debug: bool = False,
    config: str | PathLike[str] | Mapping[str, Any] | None = None,
) -> Exhibition:
    """Let each player, a built-in's name or a path, play each deck in a file.

    Args:
        players: Under the casino rules, `basic` takes the place of `cautious` in the default.
        debug: Run Python players in this process, with its rights and with no limits.
        config: A contest's config, whose rules and limits then apply.
    """
    limits, entry_mb = DEFAULT_LIMITS, MAX_MB
    if config is not None:
        if rules != DEFAULT_RULES:
            raise InputError("a config has its own rules; give the rules or --config, not both")
        contest = validated(config_document(config), Config)
        rules, limits, entry_mb = contest.rules, contest.limits.resolved(), contest.limits.entry_mb
    if players is DEFAULT_PLAYERS:
        players = default_baseline(rules), "custom"
    decks = DeckFiles([Path(deck)])
    if not (players := [players] if isinstance(players, str | PathLike) else players):
        raise InputError("at least one player is needed")
    with scratch_folder() as scratch, entries_up_to(entry_mb):
        found = distinct_entrants(players, scratch)
        entrants = [with_default_chart(each, rules, decks) for each in found]
        plan = Plan(
            name=str(deck),
            rules=rules,
            seed=choose_seed(seed),
            decks=decks,
            entrants=[_debugged(entrant) for entrant in entrants] if debug else entrants,
            baseline=entrants[0].name,
            metric=default_metric(rules),
            limits=limits,
            transcripts=len(decks),
        )
        plan = with_sources_built(plan, sandbox)
        warn(plan.warnings())
        return _play(plan, sandbox_for(plan, sandbox))


def _debugged(entrant: Entrant) -> Entrant:
    if isinstance(player := entrant.player, Program | Source):
        raise InputError(f"{entrant.source}: --debug runs Python players only")
    if not isinstance(player, Module):
        return entrant
    # Run the original, where an editor's breakpoints are. Zips and notebooks run from the copy.
    path, code = player.submission.original, player.submission.original / player.inner
    if not (path.is_dir() or is_python(path)) or is_notebook(code):
        path = player.submission.copy
    return replace(entrant, player=DebuggedModule(path, player.inner), lockstep=False)


def _play(plan: Plan, sandbox: Sandbox | None) -> Exhibition:
    probes = probe_all(plan, sandbox, InProcess()) if len(plan.decks) > 1 else None
    tournament = Tournament(plan, sandbox, InProcess(), probes)
    games = [
        game
        for batch in tournament.play()
        for deck in zip(*(each.transcripts for each in batch.scores.values()), strict=True)
        for game in deck
    ]
    warn(tournament.warnings())
    keepers = tournament.keepers
    return Exhibition(
        transcript=BETWEEN_GAMES.join(games),
        faults=[(each.entrant.name, fault) for each in keepers for fault in each.faults],
        output=b"".join(each.output for each in keepers).decode(errors="replace"),
    )
