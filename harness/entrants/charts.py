"""A strategy chart, as a spreadsheet saves it: hands down the side, up cards across the top."""

import csv
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.actions import BLANK, HIT, STAND
from bj_bench.engine.cards import BLACKJACK, Hand
from bj_bench.engine.errors import quoted
from bj_bench.engine.textfile import read_text

from .kinds import Chart, Unplayable

MAX_MB = 1
MAX_ROWS, MAX_COLUMNS = 2000, 200  # that are not empty
SHAPE = (2, BLACKJACK, 12)  # soft, total, up value

_HANDS = [*((total, False) for total in range(4, 21)), *((total, True) for total in range(12, 21))]
_UP_VALUES = {str(value): value for value in range(2, 12)} | {"t": 10, "a": 11, "ace": 11, "1": 11}
_MOVES = {"h": HIT, "hit": HIT, "s": STAND, "stand": STAND}
_WITH_AN_ACE = re.compile(r"a(?:ce)?\W*([2-9]|10|a|t)")
_TOTALS = re.compile(
    r"(?P<kind>hard|soft|h|s)?\W*?(?P<below><=?|≤|up to)?\s*(?P<low>\d{1,2})"
    r"(?:\s*(?:-|\u2013|to)\s*(?P<high>\d{1,2})|\s*(?P<up>\+|or more|and up)|\s*(?P<down>or less))?"
)


def is_chart(path: Path) -> bool:
    return path.suffix.lower() == ".csv" and not path.is_dir()


def load_chart(path: Path) -> Chart | Unplayable:
    text = ""
    try:
        if path.is_symlink() or not path.is_file():  # its error message could quote a secret
            raise InputError(f"{path} is a link or a special file")
        text = read_text(path, max_mb=MAX_MB, errors="replace")
        return Chart(_as_array(path, _cells(path, text)), _hash(text))
    except (InputError, OSError) as error:
        return Unplayable(str(error), _hash(text))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _cells(path: Path, text: str) -> dict[tuple[Hand, int], int]:
    cells: dict[tuple[Hand, int], int] = {}
    columns: dict[int, int] = {}  # each one's up value
    soft = False  # whether a bare total is
    for line, row in _rows(path, text):
        place, heading = f"{path}, line {line}", _as_heading(row)
        label = next((cell for cell in row[: min(heading or columns or [1])] if cell), "")
        if heading or (label and not any(row[min(columns or [0]) :]) and not _hands(label, soft)):
            columns = heading or columns
            soft = "soft" in label if "soft" in label or "hard" in label else soft
        elif columns and any(column < len(row) and row[column] for column in columns):
            if not (hands := _hands(label, soft)):
                raise InputError(
                    f"{place}: unknown hand {quoted(label)} (try 'hard 12' or 'soft 17')"
                )
            hands = [hand for hand in hands if hand in _HANDS]
            given = ((up, row[at]) for at, up in columns.items() if at < len(row) and row[at])
            for up_value, word in dict.fromkeys(given):
                _fill(cells, place, hands, up_value, word)
    if not columns:
        raise InputError(f"{path}: no row holds the up cards, 2 to 10 and A")
    return cells


def _rows(path: Path, text: str) -> Iterator[tuple[int, list[str]]]:
    lines = ["" if line.lstrip().startswith("#") else line for line in text.split("\n")]
    reader = csv.reader(lines, delimiter=max(",;\t|", key=text.count), skipinitialspace=True)
    try:
        for count, row in enumerate((row for row in reader if "".join(row).strip()), start=1):
            if count > MAX_ROWS or "".join(row[MAX_COLUMNS:]).strip():
                limit = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
                raise csv.Error(f"past the limit of {limit}; keep only the chart in this file")
            cells = (" ".join(cell.lower().split()).lstrip("'") for cell in row[:MAX_COLUMNS])
            yield reader.line_num, [re.sub(r"^(\d+)[.,]0+$", r"\1", cell) for cell in cells]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None


def _as_heading(row: list[str]) -> dict[int, int]:
    columns = {at: _UP_VALUES[cell] for at, cell in enumerate(row) if at and cell in _UP_VALUES}
    return columns if len(set(columns.values())) >= 5 else {}


def _hands(label: str, soft: bool) -> list[Hand]:
    if ace := _WITH_AN_ACE.fullmatch(label):
        return [(11 + int({"a": "1", "t": "10"}.get(ace[1], ace[1])), True)]
    if not (found := _TOTALS.fullmatch(label)):
        return []
    low = int(found["low"])
    high = BLACKJACK if found["up"] else int(found["high"] or low) - (found["below"] == "<")
    soft = found["kind"].startswith("s") if found["kind"] else soft
    totals = range(2 if found["below"] or found["down"] else low, high + 1)
    return [(total, soft) for total in totals if total <= BLACKJACK]


def _fill(
    cells: dict[tuple[Hand, int], int], place: str, hands: list[Hand], up_value: int, word: str
) -> None:
    for hand in hands:
        if word not in _MOVES:
            problem = f"is {quoted(word)}, and must be H or S"
        elif cells.setdefault((hand, up_value), _MOVES[word]) != _MOVES[word]:
            problem = "was given a different move earlier"
        else:
            continue
        raise InputError(f"{place}: {_describe(hand, up_value)} {problem}")


def _as_array(path: Path, cells: dict[tuple[Hand, int], int]) -> bytes:
    wanted = [(hand, up_value) for hand in _HANDS for up_value in range(2, 12)]
    if missing := [cell for cell in wanted if cell not in cells]:
        others = f", and so are {len(missing) - 1} more cells" if missing[1:] else ""
        raise InputError(f"{path}: {_describe(*missing[0])} is missing{others}")
    softs, totals, up_values = map(range, SHAPE)
    return bytes(
        cells.get(((total, bool(soft)), up_value), BLANK)
        for soft in softs
        for total in totals
        for up_value in up_values
    )


def _describe(hand: Hand, up_value: int) -> str:
    return (
        f"{'soft' if hand[1] else 'hard'} {hand[0]} against {'A' if up_value == 11 else up_value}"
    )
