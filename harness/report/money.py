"""The figures that card counters use, as text."""

from collections.abc import Callable

from bj_bench.engine.payouts import as_money
from bj_bench.engine.rules import CHIP

from ..core.figures import percent, signed
from ..core.money import Figure, MoneyFigures
from ..core.results import PlayerResult, Results
from .table import Column, TextTable

_UNPROVEN = "?"
_INTERVAL = "95% interval"

_Format = Callable[[float], str]


def money_tables(results: Results) -> list[TextTable]:
    """Tabulate what each ranked player gains, and what it risks, under rules with bets."""
    if not (found := {each.name: each.money for each in results.players if each.money}):
        return []

    def column(heading: str, cell: Callable[[MoneyFigures], str]) -> Column:
        return Column(heading, [*map(cell, found.values())], is_beneath=heading == _INTERVAL)

    names = Column("player", [*found], is_name=True)
    bankroll = next(iter(found.values())).bankroll
    gains = [
        column("edge", lambda each: percent(each.edge.value)),
        column(_INTERVAL, lambda each: _interval(each.edge, percent)),
        column("units per\n100 rounds", lambda each: signed(each.units_per_100_rounds.value)),
        column(_INTERVAL, lambda each: _interval(each.units_per_100_rounds, signed)),
    ]
    risks = [
        column("SD of\na round", lambda each: f"{each.deviation:,.3f}"),
        column("N0", lambda each: _if_it_has_an_edge(each, each.n0, _rounds)),
        column("SCORE", lambda each: _if_it_has_an_edge(each, each.score, "{:,.2f}".format)),
        column(f"risk of ruin\nwith {bankroll:,}", _risk),
        column(_INTERVAL, _risk_interval),
    ]
    return [[names, *gains], [names, *risks]]


def money_legend(results: Results) -> list[str]:
    if not (players := [each for each in results.players if each.money]):
        return []
    found = [each.money for each in players if each.money]
    sentences = {
        f"The edge is the return on opening bets, {_basis(results)}. A unit is {CHIP}.": True,
        "After N0 rounds, the gain to expect is one standard deviation (SD). SCORE is a "
        "million over N0: the gain in 100 rounds from a bankroll of 10,000, bet at its best.": any(
            each.n0 for each in found
        ),
        f"Ruin is losing {_bankroll(found[0])}.": True,
        f"A figure with {_UNPROVEN} rests on an edge whose interval includes zero.": any(
            each.n0 and not _is_proven(each) for each in found
        ),
        "What a forfeit costs counts as bet and lost.": any(each.faults for each in players),
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def money_facts(results: Results, player: PlayerResult) -> dict[str, str]:
    if not (money := player.money):
        return {}
    edge, gain = money.edge, money.units_per_100_rounds
    facts = {
        "Edge": f"{percent(edge.value)} of opening bets, {_basis(results)} "
        f"({_INTERVAL}: {_interval(edge, percent)})",
        "Gain in 100 rounds": f"{signed(gain.value)} units ({_interval(gain, signed)}); "
        f"a unit is the smallest bet, {CHIP}",
        "SD of a round": f"{money.deviation:,.3f} units",
    }
    if money.n0 and money.score:
        doubt = "" if _is_proven(money) else ", but it may have no edge"
        facts["N0"] = f"{_rounds(money.n0.value)} rounds{doubt}"
        facts["SCORE"] = f"{money.score.value:,.2f}{doubt}"
    if risk := money.risk_of_ruin:
        facts["Risk of ruin"] = (
            f"{_chance(risk.value)} ({_risk_interval(money)}), with {_bankroll(money)}"
        )
    return facts


def _basis(results: Results) -> str:
    return "with luck taken out" if results.ranked_by == "adjusted" else "as played"


def _bankroll(money: MoneyFigures) -> str:
    return f"a bankroll of {money.bankroll:,} ({as_money(money.bankroll, CHIP):,} units)"


def _is_proven(money: MoneyFigures) -> bool:
    return (money.edge.low or 0) > 0


def _if_it_has_an_edge(money: MoneyFigures, figure: Figure | None, text: _Format) -> str:
    return text(figure.value) + _UNPROVEN * (not _is_proven(money)) if figure else "-"


def _risk(money: MoneyFigures) -> str:
    if not (risk := money.risk_of_ruin):
        return "-"
    return _if_it_has_an_edge(money, risk, _chance) if money.n0 else _chance(risk.value)


def _risk_interval(money: MoneyFigures) -> str:
    if not (risk := money.risk_of_ruin):
        return "-"
    return "no edge" if risk.low == 1 else _interval(risk, _chance)


def _interval(figure: Figure, text: _Format) -> str:
    if figure.low is None:
        return "unbounded" if figure.high is None else f"below {text(figure.high)}"
    low = text(figure.low)
    return f"above {low}" if figure.high is None else f"{low} to {text(figure.high)}"


def _rounds(count: float) -> str:
    """Round to three digits, which is more than most runs know."""
    return f"{max(float(f'{count:.3g}'), 1):,.0f}"


def _chance(chance: float) -> str:
    """Only a certainty reads as 100%, and nothing reads as 0%."""
    if chance < 0.0001:
        return "<0.01%"
    return "100%" if chance == 1 else f"{min(chance, 0.999):.{2 if chance < 0.01 else 1}%}"
