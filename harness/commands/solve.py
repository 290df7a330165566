"""Working out the best chart for a casino's rules, and what a counting system lacks."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from bj_bench.engine import InputError, Rules
from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import counted, listed

from ..config.decks import find_decks
from ..config.inline import FromArguments, config_document
from ..config.schema import Config
from ..config.validate import validated
from ..core.arguments import check_range, type_checked
from ..core.deck_sources import packs_like
from ..core.files import write_whole
from ..entrants.best_chart import best_chart, choices_of, first_round
from ..entrants.chart_cells import cell_name
from ..entrants.counting import NEVER, System, note_on_max_bet
from ..entrants.systems import is_system
from ..entrants.systems.reading import read_system
from ..entrants.systems.words import MOST
from ..entrants.systems.writing import system_text
from ..report.chart_text import LetteredChart, chart_csv, in_letters
from ..report.conditions import named_rules
from ..solving.system import AtCount, SolvedSystem, solve_system

DEFAULT_SPREAD = 8
_SOLVED_FOR = "# Solved for"


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `solve` worked out: the best chart and, if it was given one, a counting system."""

    rules: Rules
    packs: int
    edge: float  # the return of the best play for each hand's own cards, from a full shoe
    chart: LetteredChart
    chart_edge: float
    text: str  # the file of the chart, or of the system
    betting_correlation: float | None = None
    counts: list[AtCount] = field(default_factory=list)
    ramp: Mapping[int, int] | None = None
    insure: int | None = None
    indices: Mapping[str, Mapping[str, int]] | None = None
    units_per_100_rounds: float | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def game(self) -> str:
        """The packs and the rules, in words."""
        return f"{counted(self.packs, 'pack')}, {named_rules(self.rules)}"

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "rules": self.rules.settings()}


@type_checked
def solve(
    system: str | PathLike[str] | None = None,
    *,
    config: str | PathLike[str] | Mapping[str, Any] | None = None,
    rules: Rules | Mapping[str, Any] | None = None,
    packs: int | None = None,
    spread: int | None = None,
    out: str | PathLike[str] | None = None,
    overwrite: bool = False,
) -> Solution:
    """Work out the best chart for the casino rules, or whatever a counting system's file lacks.

    Args:
        config: A config, whose rules and packs then apply.
        rules: The casino rules, or only the settings that differ from their defaults.
        spread: The largest bet of a new ramp, in units. By default 8.
        out: A file to write the chart or the whole system to, as a player.
    """
    if system is None and spread is not None:
        raise InputError("a spread is for a counting system; name its file, or leave out --spread")
    check_range("the spread", DEFAULT_SPREAD if spread is None else spread, MOST)
    rules, packs = _table(config, rules, packs)
    given = None if system is None else _counting_system(Path(system))
    if out is not None:
        _check_out(Path(out), for_a_system=given is not None, overwrite=overwrite)

    if system is not None and out is not None and given and given.chart_file:
        given = replace(given, chart_file=_seen_from(out, Path(system).parent / given.chart_file))
    with threadpool_limits(1):  # on products this small, more threads would only spin
        solution = _best_chart(rules, packs)
        if given is not None:
            solution = _with_system(solution, given, spread or DEFAULT_SPREAD)
    if out is not None:
        Path(out).parent.mkdir(parents=True, exist_ok=True)
        write_whole(Path(out), _heading(given, solution.game) + solution.text)
    return solution


def _table(
    config: str | PathLike[str] | Mapping[str, Any] | None,
    rules: Rules | Mapping[str, Any] | None,
    packs: int | None,
) -> tuple[Rules, int]:
    """Return the rules and the number of packs, checked as a config's are."""
    if config is None:
        settings = rules if isinstance(rules, Rules) else {"preset": "casino", **(rules or {})}
        decks = {"count": 1} if packs is None else {"count": 1, "packs": packs}
        config = FromArguments(rules=settings, decks=decks, players=["basic"])
    elif rules or packs is not None:
        raise InputError("a config has its own rules and packs; leave out --set and --packs")
    contest = validated(document := config_document(config), Config)
    if not contest.rules.spec.has_offers:
        cause = f"only the casino's game is solved, and these are the {contest.rules.preset} rules"
        raise document.problem(("rules",), f"{cause}; use `preset: casino`")
    source = find_decks(document, contest.decks, contest.rules, contest.decks.count, seed="")
    return contest.rules, packs_like(source)


def _counting_system(path: Path) -> System:
    if path.is_file() and not is_system(path):
        remedy = "a system is a YAML file with `tags`, and a config goes after --config"
        raise InputError(f"{path}: not a counting system; {remedy}")
    system = read_system(path)
    if len({*system.tags.values()}) == 1:
        cause = "every card has the same tag, so the count tells nothing"
        raise InputError(f"{path}: {cause}; give low cards higher tags than tens")
    return system


def _check_out(out: Path, *, for_a_system: bool, overwrite: bool) -> None:
    what, suffixes = ("system", (".yaml", ".yml")) if for_a_system else ("chart", (".csv",))
    if out.suffix.lower() not in suffixes or out.is_dir():
        raise InputError(f"{out}: a {what} is written to a file such as {what}{suffixes[0]}")
    if out.exists() and not overwrite:
        raise InputError(f"{out}: already exists; choose another name, or pass --overwrite")


def _seen_from(file: str | PathLike[str], chart: Path) -> str:
    """Return the path by which a system in this file must name its chart."""
    folder, chart = Path(file).parent.resolve(), chart.resolve()
    return Path(os.path.relpath(chart, folder) if chart.drive == folder.drive else chart).as_posix()


def _best_chart(rules: Rules, packs: int) -> Solution:
    cells, odds = best_chart(rules, packs), first_round(rules, packs)
    chart = in_letters(cells)
    return Solution(
        rules=rules,
        packs=packs,
        edge=odds.best_return,
        chart=chart,
        chart_edge=odds.return_of(choices_of(cells, odds, rules)),
        text=chart_csv(chart),
    )


def _with_system(solution: Solution, given: System, spread: int) -> Solution:
    rules = solution.rules
    solved = solve_system(given, rules, solution.packs, min(spread, rules.max_bet // CHIP))
    system = solved.system
    return replace(
        solution,
        text=system_text(system),
        betting_correlation=solved.betting_correlation,
        counts=solved.counts,
        ramp=system.ramp,
        insure=None if system.insure in (None, NEVER) else int(system.insure or 0),
        indices={cell_name(key): index for key, index in (system.indices or {}).items()},
        units_per_100_rounds=100 * solved.gain,
        notes=list(_notes(given, solved, rules, spread)),
    )


def _heading(given: System | None, game: str) -> str:
    """Say what a file has been solved for, after any comments that a system's file began with."""
    own = [line for line in given.comments if not line.startswith(_SOLVED_FOR)] if given else []
    apart = f", apart from {kept}" if given and (kept := _kept(given)) else ""
    return "\n".join([*own, f"{_SOLVED_FOR} {game}{apart}.\n"])


def _kept(given: System) -> str:
    parts = {"ramp": given.ramp, "insure": given.insure, "indices": given.indices}
    kept = [f"`{name}`" for name, part in parts.items() if part is not None]
    return listed(kept) if kept else ""


def _notes(given: System, solved: SolvedSystem, rules: Rules, spread: int) -> Iterator[str]:
    if kept := _kept(given):
        yield f"Kept from the file: {kept}. Remove a key to have it worked out."
    wanted = spread if given.ramp is None else max(given.ramp.values(), default=1)
    yield from note_on_max_bet(wanted, rules)
    if solved.betting_correlation < 0:
        yield "The count rises as the edge falls. Reverse the sign of every tag."
    if solved.system.ramp is None:
        spread = min(spread, rules.max_bet // CHIP)
        yield f"No ramp wins under these rules with a spread of {spread}, so the bets stay flat."
