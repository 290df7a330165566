"""The verdict in plain words. It rests on the corrected p-values alone."""

from collections.abc import Iterator
from typing import NamedTuple

from bj_bench.engine.text import counted, listed, printable
from bj_bench.harness.flags import DISQUALIFIED
from bj_bench.harness.metrics import METRICS
from bj_bench.harness.report.figures import p_statement, signed
from bj_bench.harness.results import Comparison, PlayerResult, Results
from bj_bench.harness.stats import ALPHA, smallest_p

# Deck-by-deck differences have a standard deviation near 1.5, so this many decks reveal a gap of
# 0.1 wins more than four times in five.
_ENOUGH_DECKS = 2000
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905


class Verdict(NamedTuple):
    sentences: list[str]
    decks_to_try: int | None = None  # when something is left unsettled


def too_few_decks(results: Results) -> bool:
    """Whether no outcome of this run could have been significant."""
    return smallest_p(results.decks["count"], len(results.comparisons)) > ALPHA


def verdict(results: Results) -> Verdict:
    count = results.decks["count"]
    out = [player for player in results.players if DISQUALIFIED in player.flags]
    sentences = list(_casualties(out, results))
    if not results.comparisons:
        return Verdict([*sentences, "Only one player took part, so there is nothing to compare."])

    names_out = {player.name for player in out}
    groups: dict[str, list[Comparison]] = {"better": [], "worse": [], "same": [], "open": []}
    for each in results.comparisons:
        if each.p_corrected <= ALPHA and (each.difference > 0 or each.player not in names_out):
            groups["better" if each.difference > 0 else "worse"].append(each)
        elif not {each.player, each.baseline} & names_out:
            groups["same" if each.ties == count >= _ENOUGH_DECKS else "open"].append(each)

    sentences += [
        _settled(results, groups[word], word) for word in ("better", "worse") if groups[word]
    ]
    if same := groups["same"]:
        baseline = printable(results.baseline)
        sentences.append(f"{_names(same)} scored the same as {baseline} on every deck.")
    if not groups["open"]:
        return Verdict(sentences)
    sentences.append(_unsettled(results, groups["open"]))
    return Verdict(sentences, max(_ENOUGH_DECKS, 10 * count))


def _casualties(out: list[PlayerResult], results: Results) -> Iterator[str]:
    by_fate: dict[str, list[str]] = {}
    for player in out:
        fate = f"was disqualified at deck {player.fault_reports[-1].deck:,}"
        fate = "could not start" if player.never_started else fate
        if player.name == results.baseline and results.comparisons:
            yield f"The baseline, {printable(player.name)}, {fate}, so beating it proves little."
        else:
            by_fate.setdefault(fate, []).append(player.name)
    for fate, names in by_fate.items():
        yield f"{listed(names)} {fate if len(names) == 1 else fate.replace('was', 'were')}."


def _settled(results: Results, group: list[Comparison], word: str) -> str:
    baseline = printable(results.baseline)
    if len(group) > 1:
        return f"{_names(group)} are {word} than {baseline}."
    p = p_statement(group[0].p_corrected)
    return f"{_names(group)} is {word} than {baseline}, by {_gap(results, group[0])} ({p})."


def _unsettled(results: Results, group: list[Comparison]) -> str:
    count, baseline = results.decks["count"], printable(results.baseline)
    decks = counted(count, "deck")
    if count < len(_NUMBERS):
        decks = decks.replace(str(count), _NUMBERS[count])

    if len(group) > 1:
        lead = f"{_names(group)} may be better or worse than {baseline}, and"
    elif group[0].difference == 0:
        lead = f"{_names(group)} came out level with {baseline}, but"
    else:
        side = "ahead of" if group[0].difference > 0 else "behind"
        lead = f"{_names(group)} came out {side} {baseline} by {_gap(results, group[0])}, but"

    if too_few_decks(results):
        floor = p_statement(smallest_p(count, len(results.comparisons)))
        return (
            f"{lead} {decks} cannot settle it: even the better score on every deck would give "
            f"{floor}, and a verdict needs {ALPHA} or less."
        )
    p = f" ({p_statement(group[0].p_corrected)})" if len(group) == 1 else ""
    return f"{lead} {decks} did not settle it: luck alone could give such a result{p}."


def _gap(results: Results, comparison: Comparison) -> str:
    return f"{signed(abs(comparison.difference))[1:]} {METRICS[results.metric].unit}"


def _names(group: list[Comparison]) -> str:
    return listed(each.player for each in group)
