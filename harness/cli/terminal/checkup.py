"""What `check` prints."""

from collections.abc import Iterator

from rich.console import Console

from bj_bench.engine.text import counted, printable

from ...commands.check import REPEATED_DECKS, Checkup
from ...core.faults import Fault
from ...core.flags import DISQUALIFIED, IRREPRODUCIBLE
from ...report.columns import difference_interval
from ...report.distance import describe_distance, percentage
from ...report.faults import describe_fault, last_deck_played, set_in
from ...report.flags import MEANINGS
from ...report.money import money_facts
from ...report.verdict import mirrors_baseline, verdict
from .checklist import Item, plain_console, print_checklist

_MOST_FAULTS_SHOWN = 3
_MOST_HABITS_SHOWN = 5
_LINES_OF_OUTPUT = 10
_NEAR_A_LIMIT = 0.5  # the organiser's machine may be slower, or its libraries larger


def print_checkups(checkups: list[Checkup]) -> None:
    """Print each checkup in full and then, if there are several, a line for each."""
    console = plain_console()
    for checkup in checkups:
        _print_checkup(console, checkup)
        if len(checkups) > 1:
            console.print("\n")
    if len(checkups) > 1:
        passed = sum(each.passed for each in checkups)
        console.print(f"{passed} of {len(checkups)} entries passed.\n", style="bold")
        print_checklist(console, map(_in_a_line, checkups))


def _in_a_line(checkup: Checkup) -> Item:
    player = checkup.player
    if failure := next((item for item in _items(checkup) if item.mark == "FAIL"), None):
        faults = _all_faults(checkup)
        cause = printable(faults[0].problem) if faults else failure.finding
        return Item("FAIL", printable(player.name), cause)
    score = f"{player.adjusted:.3f} {checkup.results.unit}, adjusted"
    if checkup.distance:
        score += f"; {percentage(checkup.distance.scale)} of the way from cautious to perfect"
    return Item("ok", printable(player.name), score)


def _print_checkup(console: Console, checkup: Checkup) -> None:
    name = printable(checkup.player.name)
    layers = ", ".join(checkup.results.sandbox) or "none needed"
    setting = f"{checkup.results.rules.preset} rules; sandbox: {layers}"
    console.print(f"Checking {printable(checkup.player.source)} ({setting})\n", style="bold")
    print_checklist(console, _items(checkup))
    for fault in list(_faults(checkup))[:_MOST_FAULTS_SHOWN]:
        console.out(f"\n{fault}")
    _print_mistakes(console, checkup)
    if checkup.player.model and checkup.output:
        console.out(f"\nIts first call:\n{set_in(checkup.output)}")
    elif lines := checkup.output.splitlines()[:_LINES_OF_OUTPUT]:
        console.out("\nThe first lines that it printed:")
        console.out(set_in("\n".join(lines)))
    _print_advice(console, _all_faults(checkup))
    if checkup.passed:
        console.print(f"\n{name} passed.", style="bold")
    elif checkup.player.absence:
        console.print(f"\n{name} could not be checked.", style="bold")
    else:
        console.print(f"\n{name} failed. To repeat this check: --seed", style="bold", end=" ")
        console.out(printable(checkup.results.seed))


def _print_advice(console: Console, faults: list[Fault]) -> None:
    if any(fault.code == "slow_decision" for fault in faults):
        console.print(
            "\nOne decision took too long, so look first for an endless loop. "
            "If it is only slow, try a higher limit with --deck-seconds."
        )
    elif limit := next(filter(None, (fault.details.get("limit") for fault in faults)), None):
        console.print(f"\nTo try it with a higher limit, pass --{limit.replace('_', '-')}.")


def _print_mistakes(console: Console, checkup: Checkup) -> None:
    if checkup.cost_of_mistakes is None:
        return
    total = f"{checkup.cost_of_mistakes:.3f} {checkup.results.game_metric.unit}"
    aside = ", forfeits aside" if checkup.player.faults else ""
    watching = f"{checkup.cost_of_not_watching:.3f} could be saved only by watching the cards"
    console.print(f"\nIts mistakes in play cost about {total}{aside}. Of that, {watching}.")
    for remark in checkup.remarks:
        console.print(remark)
    if not checkup.habits:
        console.print("No simple change clearly gains. More decks can show smaller gains.")
        return
    console.print("What each change would gain, if made alone:")
    for habit in checkup.habits[:_MOST_HABITS_SHOWN]:
        console.print(f"  {habit.gain:.3f}  It {habit.description}.")


def _items(checkup: Checkup) -> Iterator[Item]:
    player = checkup.player
    if player.absence:
        yield Item("FAIL", "start", printable(f"not tried: {player.absence.reason}"))
        return
    if player.never_started:
        yield Item("FAIL", "start", printable(player.fault_reports[-1].explanation))
        return
    decks = counted(player.decks, "deck")
    if DISQUALIFIED in player.flags:
        ending = "so the check stopped" if checkup.stopped_early else "which disqualifies"
        decks = f"the first {counted(player.fault_reports[-1].deck, 'deck')}, {ending}"
    yield _count_faults("ordinary decks", player.faults, decks)
    if model := player.model:
        used = f"{counted(model.reasks, 're-ask')}, {model.input_tokens:,} tokens in"
        yield Item("note", "calls", f"{model.calls:,}, with {used} and {model.output_tokens:,} out")
    elif checkup.stopped_early:
        yield Item("note", "awkward decks", "not tried")
    else:
        awkward = counted(len(checkup.awkward), "deck")
        yield _count_faults("awkward decks", sum(map(bool, checkup.awkward.values())), awkward)
    if checkup.untested_bet:
        preset = "casino" if checkup.untested_insure else "betting"
        yield Item("note", "bet", f"not tested: these rules have no bets; try --rules {preset}")
    if checkup.untested_insure:
        yield Item(
            "note", "insure", "not tested: these rules have no insurance; try --rules casino"
        )
    if player.sandboxed:
        yield from _usage(checkup)
    if checkup.reproducible:
        yield Item("ok", "reproducible", f"the same moves on {REPEATED_DECKS} decks played twice")
    elif checkup.reproducible is False:
        yield Item(
            "FAIL", "reproducible", "its moves vary: use view.rng, and do not read the clock"
        )
    for flag in player.flags:
        if flag in MEANINGS and flag != IRREPRODUCIBLE:
            yield Item("note", flag.replace("_", " "), f"it {MEANINGS[flag]}")
    if player.status == "ranked":
        yield _strength(checkup)
    if facts := money_facts(checkup.results, player):
        yield Item("note", "edge", facts["Edge"])
    if checkup.distance:
        yield Item("note", "distance", describe_distance(checkup.results, player))


def _count_faults(subject: str, faults: int, decks: str) -> Item:
    if faults:
        return Item("FAIL", subject, f"{counted(faults, 'fault')} in {decks}")
    return Item("ok", subject, f"no faults in {decks}")


def _usage(checkup: Checkup) -> Iterator[Item]:
    usage, limits, player = checkup.usage, checkup.results.limits, checkup.player
    decks = last_deck_played(player)
    kinds = {fault.kind for fault in _all_faults(checkup)}
    for subject, used, limit, decimals, unit in (
        ("start", usage.start_seconds, limits.start_seconds, 2, "s"),
        ("time", usage.seconds / decks, limits.deck_seconds, 3, "s a deck"),
        ("memory", usage.memory_mb, limits.memory_mb, 0, "MB"),
    ):
        least = 10**-decimals
        figure = f"{used:,.{decimals}f}" if used >= least else f"under {least}"
        finding = f"{figure} {unit}, of {limit:,g} allowed"
        if subject in kinds:
            yield Item("FAIL", subject, f"went over the limit of {limit:,g} {unit}")
        elif subject == "memory" and not used:
            yield Item("note", subject, "not measured")
        elif used > _NEAR_A_LIMIT * limit:
            yield Item("note", subject, f"{finding}: another machine may need more")
        else:
            yield Item("ok", subject, finding)


def _strength(checkup: Checkup) -> Item:
    (comparison,) = checkup.results.comparisons
    finding = " ".join(verdict(checkup.results).sentences)
    if not mirrors_baseline(checkup.results, comparison):
        finding += f" 95% interval: {difference_interval(checkup.results, comparison)}."
    return Item("ok" if comparison.outcome == "better" else "note", "strength", finding)


def _all_faults(checkup: Checkup) -> list[Fault]:
    return [*checkup.player.fault_reports, *filter(None, checkup.awkward.values())]


def _faults(checkup: Checkup) -> Iterator[str]:
    """Describe one fault in full for each different kind and traceback."""
    player, seen = checkup.player, set()
    if player.never_started:  # the checklist has already said why
        yield from (set_in(each.traceback) for each in player.fault_reports[-1:] if each.traceback)
        return
    places = [(None, fault) for fault in player.fault_reports]
    for corner, fault in (*places, *checkup.awkward.items()):
        if fault and (cause := (fault.kind, fault.traceback)) not in seen:
            seen.add(cause)
            yield describe_fault(player.name, fault, corner and f'awkward deck "{corner}"')
