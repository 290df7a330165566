"""What a chart's cells say, whatever its layout."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.errors import quoted

from ..chart_cells import ACE, TOTALS, CellKey, Preferences, total_of
from .labels import FACE, Holding, read_hands
from .rows import ChartError
from .words import NO, NUMBERS, YES, preferences

_ALWAYS_PAIRS = {("hard", 4), ("soft", 12)}


class WrittenCell(NamedTuple):
    place: str
    label: str
    section: str  # the kind of hand that a bare number is
    up: int
    word: str
    is_from_a_split_column: bool = False


class Sheet:
    """The cells that a chart gives. Some may be missing."""

    def __init__(self, written: Iterable[WrittenCell]) -> None:
        self.cells: dict[CellKey, Preferences] = {}
        self.surrenders: set[CellKey] = set()  # from rows that only say whether to surrender
        self.faces_differ = False  # whether J, Q or K was given a move that the ten was not

        distinct: dict[object, WrittenCell] = {}  # dropping repeats keeps a large file quick
        for cell in written:
            meaning = read_hands(cell.label, cell.section), preferences(cell.word) or cell.word
            distinct.setdefault((meaning, cell.up), cell)
        readings = {read_hands(cell.label, cell.section) for cell in distinct.values()}
        self._pairs_by_total = any(
            kind == "paired" and ACE < number < BLACKJACK
            for _, hands in readings
            for kind, number in hands
        )
        # "Late surrender" above the only hard totals is the chart's title, and not a section's.
        self._has_surrender_rows = any(kind == "hard" for kind, _ in readings)
        for cell in sorted(distinct.values(), key=lambda cell: cell.up == FACE):
            self._add(cell)

    def _add(self, cell: WrittenCell) -> None:
        kind, hands = read_hands(cell.label, cell.section)
        if not hands:
            advice = "try 'hard 12', 'soft 17' or 'pair 8'"
            problem = f"unknown hand {quoted(cell.label)}" if cell.label else "moves with no hand"
            raise ChartError(f"{problem} ({advice})", cell.place)
        for hand in hands:
            hand = self._pair(hand[1], cell) if hand[0] == "paired" else hand
            if hand[0] in TOTALS and hand[1] not in TOTALS[hand[0]]:
                continue
            key = (*hand, 10 if cell.up == FACE else cell.up)
            if kind != "surrender" or not self._has_surrender_rows:
                self._put(key, _actions(key, cell), cell, kind)
            elif not preferences(cell.word) and cell.word != "-":
                raise _bad(key, cell, "must be Y or N in a row for surrender")
            elif {YES, "surrender"} & {*preferences(cell.word)}:
                self.surrenders.add(key)

    def _pair(self, number: int, cell: WrittenCell) -> Holding:
        if self._pairs_by_total and number % 2 == 0:
            return "pair", ACE if number == 2 else number // 2
        if number <= ACE and not (self._pairs_by_total and 1 < number < ACE):
            return "pair", ACE if number == 1 else number
        if number == 22:
            return "pair", 2
        advice = "write a pair as '8,8', and put a row that says 'Hard' above hard totals"
        raise ChartError(f"no pair adds up to {number}; {advice}", cell.place)

    def _put(self, key: CellKey, actions: Preferences, cell: WrittenCell, kind: str) -> None:
        if key[:2] == ("pair", ACE) and kind == "soft" and not {"split", NO} & {*actions}:
            key = ("soft", 12, key[2])
        if self.cells.setdefault(key, actions) == actions:
            return
        if cell.up != FACE:
            advice = "give each hand once, and say which are soft, as in 'soft 17'"
            problem = f"{describe(key)} was given a different move earlier; {advice}"
            raise ChartError(problem, cell.place)
        self.faces_differ = True


def describe(key: CellKey) -> str:
    kind, number, up = key
    hand = "pair A" if (kind, number) == ("pair", ACE) else f"{kind} {number}"
    return f"{hand} against {'A' if up == ACE else up}"


def _actions(key: CellKey, cell: WrittenCell) -> Preferences:
    """Read a cell's actions. A double or a surrender is always given a second choice."""
    is_pair = key[0] == "pair"
    if cell.word in NUMBERS and not is_pair:
        if key[:2] == ("hard", 20) and NUMBERS[cell.word] == "hit":
            raise _bad(key, cell, "that means hit; write H and S, or 1 to hit and 0 to stand")
        return (NUMBERS[cell.word],)
    actions = tuple("split" if each == YES else each for each in preferences(cell.word))
    if not actions:
        raise _bad(key, cell, "must be a move such as H, S, Dh, Ds, P or Rh")
    if not is_pair and (NO in actions or ("split" in actions and key[:2] not in _ALWAYS_PAIRS)):
        raise _bad(key, cell, "only a pair can split; give the pair a row such as 'pair 8'")
    if actions[-1] in ("hit", "stand", "split", NO):
        return actions
    kind, total = total_of(*key[:2])
    stands = total >= 17 if actions[-1] == "surrender" else kind == "soft" and total >= 18
    return (*actions, "stand" if stands else "hit")


def _bad(key: CellKey, cell: WrittenCell, problem: str) -> ChartError:
    return ChartError(f"{describe(key)} is {quoted(cell.word)}, and {problem}", cell.place)
