"""The verdict in plain words. It rests on the outcomes of the comparisons that count."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, Self

from bj_bench.engine import Rules
from bj_bench.engine.rules import CHIP
from bj_bench.engine.text import counted, listed, printable, some_of

from ..core.deck_sources import MAX_DECKS
from ..core.figures import p_statement, signed
from ..core.flags import DISQUALIFIED
from ..core.metrics import DESIRABILITY, METRICS, Metric
from ..core.results import Results
from ..core.standings import Standings
from ..stats import ALPHA, smallest_p
from ..stats.comparison import Comparison
from ..stats.sign_flip import SignFlipTest

_FEWEST_TO_ALLOW = 100_000  # decks; with luck taken out, enough to show a tie within 0.01
_FEWEST_TO_MATCH = 100  # decks; on fewer, different players often make the same decisions
_ROOMY_MAX_BET = 10  # times a round's deviation; a counter's largest bet is 3 to 5 times that
_NOTICEABLE_VARIANCE = 0.02  # as a share of that of all a player's rounds together
_MOST_NAMED = 4
_MOST_IN_FULL = 2  # comparisons with the baseline; more are only counted
_OUTCOMES = {"better": "better", "worse": "worse", "tie": "tied", "undecided": "undecided"}
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905


ShowName = Callable[[str], str]  # makes a name safe for one kind of output
_Groups = dict[str, list[Comparison]]  # by outcome


class Verdict(NamedTuple):
    sentences: list[str]
    decks_to_allow: int | None = None  # for another run, which should settle what is open
    until_decided: bool = True  # whether that run may stop early


class FirstPlace(NamedTuple):
    headline: str
    state: Literal["decided", "undecided", "uncontested"]


class Trial(NamedTuple):
    """The conditions under which players were compared, as far as the wording depends on them."""

    baseline: str
    metric: Metric
    tie_margin: float
    decks: int
    distinct_decks: int
    is_too_short: bool  # no outcome could have passed the exact test

    @classmethod
    def of(cls, results: Results) -> Self:
        return cls(
            results.baseline,
            METRICS[results.metric],
            results.tie_margin,
            results.decks["count"],
            results.distinct_decks,
            too_few_decks(results),
        )


def too_few_decks(results: Results) -> bool:
    """Whether no outcome of this run could have passed the exact test."""
    family = Standings(results.players, results.comparisons, []).against_baseline
    exact = all(each.test == SignFlipTest.name for each in family)
    return exact and smallest_p(results.distinct_decks, max(len(family), 1)) > ALPHA


def mirrors_baseline(results: Results, comparison: Comparison) -> bool:
    """Whether a player is undecided only because rare decks might part it from the baseline."""
    player = next(each for each in results.players if each.name == comparison.player)
    return (
        comparison.outcome == "undecided"
        and results.baseline in player.identical_to
        and comparison.ties == results.distinct_decks >= _FEWEST_TO_MATCH
    )


def unlike_baseline(results: Results) -> list[Comparison]:
    """Return the comparisons with the baseline, less those of the players that mirror it."""
    family = Standings.of(results).against_baseline
    return [each for each in family if not mirrors_baseline(results, each)]


def first_place(results: Results, show: ShowName = printable) -> FirstPlace:
    standings = Standings.of(results)
    if len(standings.ranked) < 2:
        only = [f"Only {show(each.name)} is ranked" for each in standings.ranked]
        return FirstPlace(only[0] if only else "No player is ranked", "uncontested")
    leader, *others = (each.name for each in standings.ranked)
    if standings.clear_leader():
        return FirstPlace(f"{show(leader)} wins", "decided")
    close = _rivals(standings)
    if all(pair and pair.outcome == "tie" for pair in close.values()):
        return FirstPlace(f"{few_names([leader, *close], show)} tie for first place", "decided")
    is_level = standings.plain_places(results.ranked_by)[others[0]] == 1
    headline = "First place is open" if is_level else f"{show(leader)} leads so far"
    return FirstPlace(headline, "undecided")


def verdict(results: Results, show: ShowName = printable) -> Verdict:
    """Say who is better, and how many decks would settle the rest if no confirmation follows."""
    standings = Standings.of(results)
    sentences = [
        *_peekers(results, show),
        *_leader(results, standings, show),
        *_disqualified(results, show),
    ]
    if not results.comparisons:
        sentences.append("Only one player took part, so there is nothing to compare.")
        return Verdict([*sentences, *_roomy_max_bet(results)])

    mirrors = [each for each in standings.against_baseline if mirrors_baseline(results, each)]
    rest = unlike_baseline(results)
    groups = _by_outcome(rest)
    is_in_full = len(rest) <= _MOST_IN_FULL or too_few_decks(results)
    if is_in_full:
        sentences += in_full(Trial.of(results), show, rest, len(rest))
    else:
        sentences.append(_tally(results, show, groups))
    if mirrors:
        sentences.append(
            f"{_names(mirrors, show)} made the same decisions as {show(results.baseline)} on every "
            "deck, so any difference is a rare one, such as a crash."
        )
    sentences += [*_fragile_leads(results, standings, show), *_roomy_max_bet(results)]
    if results.confirmation:
        return Verdict(sentences)
    if decks := _decks_for_first_place(results, standings):
        if not results.until_decided or results.decks["count"] == results.until_decided:
            return Verdict(sentences, min(MAX_DECKS, decks), until_decided=False)
        sentences.append(
            "This run waited only for the comparisons with the baseline. To settle first place, "
            "set `until_decided: all` in its config."
        )
        return Verdict(sentences)
    if not (undecided := groups["undecided"]):
        return Verdict(sentences)

    needed = sorted(each.decks_needed for each in undecided if each.decks_needed)
    if needed and is_in_full:
        sentences.append(_needed(results, undecided, needed))
    enough = max(_FEWEST_TO_ALLOW, 2 * results.decks["count"], 3 * max(needed, default=0))
    return Verdict(sentences, min(MAX_DECKS, 10 ** len(str(enough - 1))))


def few_names(names: list[str], show: ShowName) -> str:
    return some_of([*map(show, names)], _MOST_NAMED)


def _rivals(standings: Standings) -> dict[str, Comparison | None]:
    """Return the players that the leader is not shown to beat, each with its comparison."""
    leader, *others = (each.name for each in standings.ranked)
    pairs = {name: standings.between(leader, name) for name in others}
    return {name: pair for name, pair in pairs.items() if not pair or pair.outcome != "better"}


def _decks_for_first_place(results: Results, standings: Standings) -> int:
    """Estimate the decks that would settle first place, or give 0 if an early stop would."""
    if not standings.ranked or standings.clear_leader():
        return 0
    close = [pair for pair in _rivals(standings).values() if pair and pair.decks_needed]
    if all(results.baseline in (pair.player, pair.baseline) for pair in close):
        return 0
    return max(pair.decks_needed or 0 for pair in close)


def _fragile_leads(results: Results, standings: Standings, show: ShowName) -> Iterator[str]:
    """Name the code and models whose lead in money is less than unseen forfeits could cost."""
    wins = (each.reversed() if each.outcome == "worse" else each for each in standings.comparisons)
    fragile = {e.player for e in wins if e.outcome == "better" and e.difference <= e.allowance}
    names = [each.name for each in standings.ranked if each.can_forfeit and each.name in fragile]
    if names and METRICS[results.metric].is_money:
        yield f"One forfeit, too rare to have shown, could undo a lead of {few_names(names, show)}."


def _roomy_max_bet(results: Results) -> Iterator[str]:
    deviations = [CHIP * each.money.deviation for each in results.players if each.money]
    most = results.rules.max_bet
    is_roomy = deviations and most > max(Rules.max_bet, _ROOMY_MAX_BET * max(deviations))
    if is_roomy and (results.ranked_by == "played" or _unseen_bets_matter(results)):
        yield (
            f"The intervals are wide because they allow for bets of {most:,}, far above the usual "
            "bets here. Set max_bet to the largest bet that you mean to allow."
        )


def _unseen_bets_matter(results: Results) -> bool:
    """Whether desirability is undecided, while one round at the largest bet would change it."""
    is_open = any(each.outcome == "undecided" for each in Standings.of(results).comparisons)
    if results.metric != DESIRABILITY.name or not is_open:
        return False
    totals = (e.rounds * (CHIP * e.money.deviation) ** 2 for e in results.players if e.money)
    return results.rules.max_bet**2 > _NOTICEABLE_VARIANCE * min(totals)


def _peekers(results: Results, show: ShowName) -> Iterator[str]:
    peekers = [each for each in results.players if each.status == "peeking"]
    if len(peekers) == 1:
        yield (
            f"{show(peekers[0].name)} seems to know the decks' order: it scored "
            f"{peekers[0].played:.3f} as played, with luck far beyond chance, so no comparison "
            "with it counts."
        )
    elif peekers:
        yield (
            f"{few_names([each.name for each in peekers], show)} seem to know the decks' order: "
            "their luck is far beyond chance, so no comparison with them counts."
        )


def _leader(results: Results, standings: Standings, show: ShowName) -> Iterator[str]:
    """Name the leader, unless a single comparison with the baseline already does."""
    ranked = standings.ranked
    if len(ranked) - bool(standings.against_baseline) < 2:
        return
    field = counted(
        len(ranked), "player" if len(ranked) == len(results.players) else "ranked player"
    )
    if leader := standings.clear_leader():
        yield f"{show(leader.name)} is the best of {field}."
    elif results.pairs and not too_few_decks(results):
        first, rivals = show(ranked[0].name), few_names([*_rivals(standings)], show)
        yield f"{first} comes first of {field}, but is not shown to be better than {rivals}."


def _disqualified(results: Results, show: ShowName) -> Iterator[str]:
    out = [each for each in results.players if DISQUALIFIED in each.flags or each.absence]
    for player in (each for each in out if each.name == results.baseline and results.comparisons):
        yield (
            f"The baseline, {show(player.name)}, {player.why_unranked}, so no comparison with it "
            "counts."
        )
    others = [each for each in out if each.name != results.baseline or not results.comparisons]
    clauses = []
    for fate, group in (
        ("were disqualified", [each for each in others if each.status == "disqualified"]),
        ("could not start", [each for each in others if each.never_started and not each.absence]),
        ("did not play", [each for each in others if each.absence]),
    ):
        if group:
            names = few_names([each.name for each in group], show)
            clauses.append(f"{names} {fate if group[1:] else group[0].why_unranked}")
    if clauses:
        yield f"{', and '.join(clauses)}."


def in_full(trial: Trial, show: ShowName, comparisons: list[Comparison], family: int) -> list[str]:
    """Word these comparisons with the baseline, which are among `family` that were tested."""
    groups = _by_outcome(comparisons)
    sentences = [
        _decided(trial, show, groups[word], word) for word in ("better", "worse") if groups[word]
    ]
    if groups["tie"]:
        sentences.append(_tied(trial, show, groups["tie"]))
    if undecided := groups["undecided"]:
        sentences += _undecided(trial, show, undecided, family)
    return sentences


def _by_outcome(comparisons: list[Comparison]) -> _Groups:
    return {word: [each for each in comparisons if each.outcome == word] for word in _OUTCOMES}


def _tally(results: Results, show: ShowName, groups: _Groups) -> str:
    """Count the outcomes of a large field, whose names are in the table."""
    counts = [
        f"{len(group):,} {'are' if group[1:] else 'is'} {_OUTCOMES[word]}"
        for word, group in groups.items()
        if group
    ]
    return f"Against {show(results.baseline)}, {listed(counts)}."


def _decided(trial: Trial, show: ShowName, group: list[Comparison], word: str) -> str:
    baseline = show(trial.baseline)
    if len(group) > 1:
        return f"{_names(group, show)} are {word} than {baseline}."
    p = p_statement(group[0].p_corrected)
    return f"{_names(group, show)} is {word} than {baseline}, by {_gap(trial, group[0])} ({p})."


def _tied(trial: Trial, show: ShowName, group: list[Comparison]) -> str:
    baseline = show(trial.baseline)
    if all(each.ties == trial.distinct_decks for each in group):
        return f"{_names(group, show)} scored the same as {baseline} on every deck."
    margin = f"{trial.tie_margin:g} {trial.metric.unit}"
    return f"{_names(group, show)} tied with {baseline}, to within {margin}."


def _undecided(trial: Trial, show: ShowName, group: list[Comparison], family: int) -> list[str]:
    count, names, baseline = trial.distinct_decks, _names(group, show), show(trial.baseline)
    decks = counted(count, "deck" if count == trial.decks else "different deck")
    if count < len(_NUMBERS):
        decks = decks.replace(str(count), _NUMBERS[count])

    if all(each.ties == count for each in group) and smallest_p(count, family) <= ALPHA:
        return [
            f"{names} scored the same as {baseline} on every deck, but {decks} cannot rule out a "
            "rare difference, such as a crash."
        ]
    if len(group) > 1:
        lead = f"{names} may be better or worse than {baseline}, and"
    elif group[0].difference == 0:
        lead = f"{names} came out level with {baseline}, but"
    else:
        side = "ahead of" if group[0].difference > 0 else "behind"
        gap = "" if trial.is_too_short else f" by {_gap(trial, group[0])}"
        lead = f"{names} came out {side} {baseline}{gap}, but"

    if trial.is_too_short:
        floor = p_statement(smallest_p(count, family))
        return [
            f"{lead} {decks} cannot settle it.",
            f"Even a lead on every deck would give {floor}; a verdict needs {ALPHA} or less.",
        ]
    # The test for money gives 1 to most short runs, which says nothing.
    has_p = len(group) == 1 and not (trial.metric.is_money and group[0].p_corrected == 1)
    p = f" ({p_statement(group[0].p_corrected)})" if has_p else ""
    return [f"{lead} {decks} did not settle it: luck alone could give such a result{p}."]


def _needed(results: Results, group: list[Comparison], needed: list[int]) -> str:
    decks = " to ".join(f"{count:,}" for count in sorted({needed[0], needed[-1]}))
    if len(group) > 1:
        return f"If the true gaps are those seen, about {decks} decks would decide them."
    if abs(group[0].difference) < results.tie_margin:
        return f"About {decks} decks would reveal a gap of {results.tie_margin:g}, or rule it out."
    return f"If the true gap is that large, about {decks} decks would decide it."


def _gap(trial: Trial, comparison: Comparison) -> str:
    return f"{signed(abs(comparison.difference))[1:]} {trial.metric.unit}"


def _names(group: list[Comparison], show: ShowName) -> str:
    return few_names([each.player for each in group], show)
