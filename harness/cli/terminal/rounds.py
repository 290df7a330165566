"""The table of one game's rounds that `show` prints: a row for each decision and each result."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from rich.text import Text

from bj_bench.engine import Action, Round
from bj_bench.engine.transcript import hand_text

from ...analysis.decisions import Decision
from ...analysis.insurance import insurance_gain
from ...commands.show import Replay
from ...core.calls import Call
from ...core.questions import asks_for_insurance

_WIDTH = 80
_BAR = "       | "
_ROUNDS_UNDER_A_HEADING = 10  # in the casino, whose games are long
_CHOICE, _RESULT, _INSURANCE, _SAID = "choice", "result", "insurance", "said"
# A table that is too wide gives up room in this order. Longer cells then spill to the right.
_LEAST_WIDTHS = {_CHOICE: len("surrenders"), "croupier": 6, "player": len("player")}
_STYLES = {_RESULT: "bold", "cost": "yellow"}

_Row = dict[str, str]  # by column, from left to right


def round_lines(replay: Replay) -> Iterator[Text]:
    is_casino, rows = replay.rules.spec.has_offers, list(_rows(replay))
    offered = {column for row in rows for column in row} | {Action.HIT, Action.STAND}
    actions = [action for action in replay.rules.spec.actions if action in offered]
    heading = {name: name for name in ("round", "player", "croupier", *actions, _CHOICE, "cost")}
    heading[_CHOICE] = ""
    spans = _spans([heading, *rows], gap=2)
    if spans["cost"].stop >= _WIDTH and len(spans["player"]) < len("A, 2, 3, 4 : 20"):
        spans = _spans([heading, *rows], gap=1)
    for row in rows:
        number = int(row.get("round", 0))
        if number == 1 or (is_casino and number % _ROUNDS_UNDER_A_HEADING == 1):
            if number > 1:
                yield Text()
            for line in _lines(heading, spans):
                yield Text(line.plain, "bold")
            yield Text("─" * min(spans["cost"].stop, _WIDTH))
        said = row.pop(_SAID, "")
        yield from _lines(row, spans)
        yield from (Text(line, "dim") for line in said.splitlines())


def replies(calls: Iterable[Call]) -> str:
    """Set a model's words behind a bar, so that none can pass for a line of the table."""
    lines = (line for call in calls for line in call.said().splitlines())
    wrapped = (part for line in lines for part in textwrap.wrap(line, _WIDTH - len(_BAR)))
    return "\n".join(_BAR + part for part in wrapped)


def _spans(rows: list[_Row], gap: int) -> dict[str, range]:
    """Find where each column lies. The first row names the columns."""

    def widest(column: str) -> int:
        return max(len(row.get(column, "")) for row in rows)

    widths = {column: widest(column) for column in rows[0]}
    widths[_CHOICE] = max(widths[_CHOICE], widest(_RESULT))
    for column, least in _LEAST_WIDTHS.items():
        excess = sum(widths.values()) + gap * (len(widths) - 1) - _WIDTH
        widths[column] -= max(min(excess, widths[column] - least), 0)
    spans, start = {}, 0
    for column, width in widths.items():
        spans[column] = range(start, start + width)
        start += width + gap
    results = range(min(spans[_CHOICE].start, _WIDTH - widest(_RESULT)), _WIDTH)
    return spans | {_RESULT: results, _INSURANCE: spans[Action.HIT]}


def _lines(row: _Row, spans: dict[str, range]) -> Iterator[Text]:
    """Lay out a row. A long cell pushes words to the right, and figures down to a new line."""
    line = Text()
    for column, cell in row.items():
        if not cell:
            continue
        free, span = len(line) + bool(line), spans[column]
        is_figure = isinstance(column, Action) or column in ("round", "cost")
        start = span.stop - len(cell) if is_figure else max(span.start, free)
        if (start := min(start, _WIDTH - len(cell))) < free:
            yield line
            line = Text()
        line.pad_right(start - len(line))
        line.append(cell, _STYLES.get(column))
    yield line


def _rows(replay: Replay) -> Iterator[_Row]:
    is_casino = replay.rules.spec.has_offers
    wins: Counter[str | None] = Counter()
    gain: float = 0
    for number, played in enumerate(replay.rounds, start=1):
        wins[played.winner] += 1
        gain += played.gain
        decisions = (each for each in replay.decisions if each.round == number)
        calls = [each for each in replay.calls if each.round == number]
        rows = [
            _decision(each, decimals=2 if is_casino else 3)
            | {_SAID: replies(call for call in calls if call.is_about(each.view))}
            for each in decisions
        ]
        rows += _casino_results(played, gain) if is_casino else [_result(played, wins)]
        rows[-1][_SAID] = replies(each for each in calls if each.question == "bet")
        yield {"round": str(number)} | rows[0]
        yield from rows[1:]


def _decision(decision: Decision, decimals: int) -> _Row:
    view, cost = decision.view, f"{decision.cost:.{decimals}f}"
    values: _Row = {each: f"{v:z.{decimals}f}" for each, v in decision.values.offered.items()}
    if asks_for_insurance(view):
        values = {_INSURANCE: ", ".join(map(" ".join, values.items()))}
    choice = {_CHOICE: f"{decision.action}s", "cost": cost if float(cost) else ""}
    return {"player": hand_text(view.hand), "croupier": view.up_card, **values, **choice}


def _result(played: Round, wins: Counter[str | None]) -> _Row:
    words = {"player": "won", "croupier": "lost", None: "tied" if played.bet else "void"}
    outcome = f"{words[played.winner]} {played.bet or ''}".rstrip()
    result = f"{outcome} ({wins['player']} : {wins['croupier']})"
    return _against(played, played.player) | {_RESULT: result}


def _casino_results(played: Round, so_far: float) -> list[_Row]:
    standing = f"{so_far:+,.15g}" if so_far else "even"
    total = f"bet {played.bet:,}, {_change(played.gain)} ({standing} so far)"
    if len(played.hands) == 1 and not played.insurance:
        return [_against(played, played.hands[0].cards) | {_RESULT: total}]
    rows = [_against(played, hand.cards) | {_RESULT: _change(hand.gain)} for hand in played.hands]
    if played.insurance:
        rows.append({"player": "insurance", _RESULT: _change(insurance_gain(played))})
    return [*rows, {"player": "in all", _RESULT: total}]


def _against(played: Round, cards: tuple[str, ...]) -> _Row:
    return {"player": hand_text(cards), "croupier": hand_text(played.croupier)}


def _change(gain: float) -> str:
    return f"{'won' if gain > 0 else 'lost'} {abs(gain):,}" if gain else "pushed"
