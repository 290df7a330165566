"""Reading a system's file, and saying on which line it is wrong."""

import os
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import listed
from bj_bench.engine.textfile import read_text

from ...core.document import MAX_MB, Document
from ..chart_cells import ACE, CellKey, card_name, cell_name
from ..charts import is_chart, is_chart_in_text, load_chart
from ..counting import NEVER, Indices, System
from ..kinds import Chart, Unplayable
from ..submission import refuse_links
from . import words

MAX_CHARACTERS = 100_000  # twice what an index in every cell would take
_LONGEST_PATH = 250

_EXAMPLES = {
    "tags": "{2-6: 1, 7-9: 0, 10: -1, A: -1}",
    "start": "-20",
    "ramp": "{2: 2, 3: 4}",
    "insure": "3",
    "indices": "{hard 16 v 10: stand from 0}",
    "chart": "chart.csv",
}


def read_system(path: Path) -> System:
    """Read one of the user's own systems, or raise an `InputError`."""
    return SystemFile(path, read_text(path, max_mb=MAX_MB)).system


class _SystemDocument(Document):
    remedy_for_a_repeat = "give it once, with commas between a cell's indices if it has several"


class SystemFile:
    chart: Chart | None = None  # the one that the file names

    def __init__(self, path: Path, text: str, within: Path | None = None) -> None:
        """Read a file's text. If it was handed in, its chart must lie `within` the entry."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{path}: a system may have at most {MAX_CHARACTERS:,} characters")
        self._document = _SystemDocument(path, text)
        self._check_keys()
        parts = self._tags(), self._start(), self._ramp(), self._insure(), self._indices()
        comments = takewhile(lambda line: line[:1] in ("#", ""), text.splitlines())
        self.system = System(*parts, comments=tuple(comments))
        if self.system.imbalance and self.system.start is None:
            raise self._document.problem(("tags",), _unbalanced(self.system.imbalance))
        if (name := self._given("chart")) is not None:
            with self._document.errors_at(("chart",)):
                self.chart = _chart_named(name, path, within)
            self.system = replace(self.system, chart=self.chart.cells, chart_file=name)

    def _check_keys(self) -> None:
        data = self._document.data
        for key in data if isinstance(data, dict) else ():
            if key not in _EXAMPLES:
                (nearest,) = get_close_matches(key.lower(), _EXAMPLES, n=1, cutoff=0)
                cause = f"unknown key {quoted(key)}; the nearest known key is {nearest!r}"
                raise self._document.problem((key,), f"{cause} (a system has {listed(_EXAMPLES)})")
        if not isinstance(data, dict) or not data.get("tags"):
            cause = f"a counting system needs tags, such as `tags: {_EXAMPLES['tags']}`"
            raise self._document.problem(("tags",), cause)

    def _given(self, key: str, kind: type = str) -> Any:
        value = self._document.data.get(key)
        if value is not None and not isinstance(value, kind):
            cause = f"`{key}` has the wrong form; write it as in `{key}: {_EXAMPLES[key]}`"
            raise self._document.problem((key,), cause)
        return value

    def _pairs(self, key: str) -> Iterator[tuple[str, Any]]:
        for label, value in self._given(key, dict).items():
            if value is None and ":" in label:
                cause = f"put a space after the colon in {quoted(label)}"
                raise self._document.problem((key, label), cause)
            yield label, value

    def _tags(self) -> dict[int, float]:
        tags: dict[int, float] = {}
        for label, written in self._pairs("tags"):
            with self._document.errors_at(("tags", label)):
                values = words.card_values(label)
                if written is None:  # in braces, "2, 3: 1" is two keys, and so is "2: 0,5"
                    advice = "give it one, or join it to a range, as in `2-6: 1` or `10-A: -0.5`"
                    raise InputError(f"{quoted(label)} has no tag; {advice}")
                tag = words.whole_or_half(written, f"the tag of {quoted(label)}", words.MOST_TAG)
                for value in values:
                    if tags.setdefault(value, tag) != tag:
                        card = "10 (with J, Q and K)" if value == 10 else card_name(value)
                        cause = f"{card} has two tags, {tags[value]:g} and {tag:g}"
                        raise InputError(f"{cause}; give each card one")
        if missing := [card_name(value) for value in range(2, ACE + 1) if value not in tags]:
            cause = f"there is no tag for {listed(missing)}"
            advice = f"give every card one, as in `{missing[0]}: 0`"
            raise self._document.problem(("tags",), f"{cause}; {advice}")
        return dict(sorted(tags.items()))

    def _start(self) -> float | None:
        if (written := self._given("start")) is None:
            return None
        with self._document.errors_at(("start",)):
            return words.whole_or_half(written, "`start`", words.MOST)

    def _ramp(self) -> dict[int, int] | None:
        if self._given("ramp", dict) is None:
            return None
        ramp: dict[int, int] = {}
        for label, written in self._pairs("ramp"):
            with self._document.errors_at(("ramp", label)):
                count = words.whole_number(label, "the count from which a bet applies")
                if count in ramp:
                    raise InputError(f"the count {count} has two bets; keep one")
                ramp[count] = words.whole_number(written, "a bet, in units,", lowest=1)
        return ramp

    def _insure(self) -> float | None:
        if (written := self._given("insure")) is None:
            return None
        if words.plain(written) in ("never", "no", "false"):
            return NEVER
        with self._document.errors_at(("insure",)):
            return words.whole_number(written, "`insure`, if it is not `never`,")

    def _indices(self) -> Indices | None:
        if self._given("indices", dict) is None:
            return None
        indices: dict[CellKey, dict[str, int]] = {}
        for label, written in self._pairs("indices"):
            with self._document.errors_at(("indices", label)):
                for key in words.cells_named(label):
                    for action, count in words.indexed_actions(written):
                        _add_index(indices.setdefault(key, {}), key, action, count)
        return indices


def _add_index(index: dict[str, int], key: CellKey, action: str, count: int) -> None:
    if action == "split" and key[0] != "pair":
        raise InputError("only a pair can split; name the hand as in 'pair 8 v 10'")
    if action in index:
        raise InputError(f"{cell_name(key)} has two indices for {action}; keep one")
    index[action] = count


def _unbalanced(imbalance: float) -> str:
    return (
        f"a pack's tags add up to {imbalance:g}, and not to 0. Correct them, or if the system is "
        f"unbalanced, add where its count starts, as in `start: {-5 * imbalance:g}` for six packs"
    )


def _chart_named(name: str, system: Path, within: Path | None) -> Chart:
    path = system.parent / name.replace("\\", "/")  # it may have been written on Windows
    if "\0" in name or len(name) > _LONGEST_PATH:
        raise InputError(f"{quoted(name)} cannot be a file's name; name the chart's file")
    if within:
        _refuse_outside(path, within)
    if not os.path.isfile(path):
        raise InputError(f"the chart {quoted(name)} is not there; put it beside the system's file")
    if not (is_chart(path) or is_chart_in_text(path)):
        raise InputError(f"`chart` must name a chart, such as a .csv file, not {quoted(name)}")
    chart = load_chart(path if within else path.resolve())
    if isinstance(chart, Unplayable):
        raise InputError(chart.reason)
    return chart


def _refuse_outside(chart: Path, entry: Path) -> None:
    if not Path(os.path.realpath(chart)).is_relative_to(os.path.realpath(entry)):
        advice = "put the system and its chart in one folder, or leave `chart` out"
        raise InputError(f"`chart` names a file outside the entry; {advice}")
    refuse_links(chart.absolute(), entry.absolute())
