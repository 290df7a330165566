"""The tables of a run's scores, and the sentences that explain them."""

from collections.abc import Callable

from bj_bench.engine.text import printable

from ..core.figures import interval, p_value, percent, signed
from ..core.metrics import DESIRABILITY, METRICS
from ..core.results import PlayerResult, Results
from ..core.season import Movement
from ..core.standings import Standings
from ..stats.comparison import Comparison
from .table import Column, TextTable, aligned
from .verdict import ShowName, mirrors_baseline, too_few_decks

_LONGEST_IN_HEADING = 16  # characters of the baseline's name
_LUCK = {"played": "as played", "adjusted": "luck taken out"}

_Tallies = dict[str, Callable[[PlayerResult], str]]

_ROUND_TALLIES: _Tallies = {
    "rounds\nwon": lambda player: f"{player.wins:,}",
    "rounds\nplayed": lambda player: f"{player.rounds:,}",
    "win\nrate": lambda player: f"{player.wins / player.rounds:.1%}" if player.rounds else "-",
}
_MONEY_TALLIES: _Tallies = {
    "edge as\nplayed": lambda player: (
        "-" if player.return_per_bet is None else percent(player.return_per_bet)
    ),
    "ruined": lambda player: f"{player.ruined:.1%}",
}


def leaderboard(results: Results, show: ShowName = printable) -> TextTable:
    players = results.players
    table = _ranks(results) if players[1:] else []
    if movements := results.season and results.season.movements:
        table.append(Column("move", [_move(movements[each.name]) for each in players], role="move"))
    intervals = _figures("95% interval", results, lambda each: score_interval(results, each))
    table += [
        _names(results)._replace(asides=[each.real_names(each.name) for each in players]),
        _score(results, results.ranked_by)._replace(role="ranked"),
        intervals._replace(is_beneath=True),
        *_outcomes(results, show),
    ]
    faults = [0 if each.absence else each.faults for each in players]  # older runs counted one
    if any(faults):
        table.append(Column("faults", [f"{count:,}" for count in faults], role="faults"))
    return table


def leaderboard_legend(results: Results) -> list[str]:
    sentences = []
    if results.metric == DESIRABILITY.name:
        sentences.append(
            "Desirability is 1,000 times the gain of a round, over its standard deviation. "
            "Its square is a winner's SCORE."
        )
    if results.luck != "ignore":
        sentences.append("Taking the luck out assumes fairly shuffled decks.")
    if example := _example_range(results):
        sentences.append(f"A range such as {example} gives the places that are still possible.")
    if any(each.status != "ranked" for each in results.players):
        sentences.append("A player that did not start, was disqualified or peeked has no rank.")
    return sentences


def tallies(results: Results) -> TextTable:
    """Tabulate what was counted but not ranked: the other score, and rounds or money."""
    other = "played" if results.ranked_by == "adjusted" else "adjusted"
    counts = _MONEY_TALLIES if METRICS[results.metric].is_money else _ROUND_TALLIES
    return [
        _names(results),
        *([] if results.luck == "ignore" else [_score(results, other)]),
        *(_figures(heading, results, figure) for heading, figure in counts.items()),
    ]


def against_baseline(results: Results) -> TextTable:
    if not (rows := Standings.of(results).against_baseline):
        return []
    corrected, intervals = len(rows) > 1, [difference_interval(results, each) for each in rows]
    return [
        Column("player", [each.player for each in rows], is_name=True),
        Column("difference", [signed(each.difference) for each in rows]),
        Column("95%+ interval" if corrected else "95% interval", intervals),
        Column("p (Holm)" if corrected else "p", [p_value(each.p_corrected) for each in rows]),
        Column("test", [each.test for each in rows]),
    ]


def against_baseline_legend(results: Results) -> list[str]:
    sentences = ["A difference is the player's score less the baseline's, on the same decks."]
    if too_few_decks(results):
        sentences.append("With so few decks, the intervals are unbounded.")
    if len(Standings.of(results).against_baseline) > 1:
        sentences.append(
            "With several comparisons, one may look real by chance. Holm's method raises each p to "
            'allow for that, and widens each interval to match: "95%+" is 95% or more.'
        )
    return sentences


def score_interval(results: Results, player: PlayerResult) -> str:
    if _spans_everything(results, getattr(player, results.ranked_by), player.low, player.high):
        return "unbounded"
    return f"{player.low:.3f} to {player.high:.3f}"


def difference_interval(results: Results, comparison: Comparison) -> str:
    if mirrors_baseline(results, comparison):
        return "same decisions"
    ends = comparison.low, comparison.high
    if too_few_decks(results) or _spans_everything(results, comparison.difference, *ends):
        return "unbounded"
    return interval(*ends)


def _spans_everything(results: Results, mean: float, low: float, high: float) -> bool:
    """Whether both ends of an interval of money are just the bound that its test assumes."""
    return METRICS[results.metric].is_money and low == -high and mean != 0


def _names(results: Results) -> Column:
    return Column("player", [each.name for each in results.players], is_name=True)


def _ranks(results: Results) -> TextTable:
    """Give each player's place, and the places still possible if anyone's is in doubt."""
    standings, names = Standings.of(results), _names(results).cells
    plain, possible = standings.plain_places(results.ranked_by), standings.places()
    table = [Column("rank", [str(plain.get(name, "-")) for name in names], role="rank")]
    if _example_range(results):
        ranges = {name: "-".join(map(str, sorted({*possible[name]}))) for name in plain}
        cells = [ranges.get(name, "-") for name in names]
        table.append(Column("range", cells, is_minor=True, is_beneath=True))
    return table


def _example_range(results: Results) -> str | None:
    standings = Standings.of(results)
    places = map(standings.places().__getitem__, (each.name for each in standings.ranked))
    ranges = (f"{best}-{worst}" for best, worst in places if best < worst)
    return next(ranges, None) if results.pairs else None


def _outcomes(results: Results, show: ShowName) -> TextTable:
    if not (rows := Standings.of(results).against_baseline):
        return []
    names, baseline = _names(results).cells, results.baseline
    (difference,) = aligned(against_baseline(results)[:2], names)
    outcomes = {baseline: "baseline"} | {each.player: each.outcome for each in rows}
    heading = f"against\n{show(baseline) if len(baseline) <= _LONGEST_IN_HEADING else 'baseline'}"
    return [
        difference._replace(is_minor=True, role="versus"),
        Column(heading, [outcomes.get(name, "-") for name in names], is_beneath=True),
    ]


def _move(movement: Movement) -> str:
    if movement.places is None:
        return "new" if movement.entry == "new" else "-"
    return f"{movement.places:+}" if movement.places else "0"


def _score(results: Results, mean: str) -> Column:
    heading = f"{results.unit},\n{_LUCK[mean]}"
    return _figures(heading, results, lambda each: f"{getattr(each, mean):.3f}")


def _figures(heading: str, results: Results, figure: Callable[[PlayerResult], str]) -> Column:
    return Column(
        heading, ["-" if each.never_started else figure(each) for each in results.players]
    )
