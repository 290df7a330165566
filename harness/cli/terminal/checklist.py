"""A list of things tried, each with its mark."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

Mark = Literal["ok", "note", "FAIL"]

_STYLES = {"ok": "green", "note": "yellow", "FAIL": "bold red"}
_UNLIMITED = 10_000


class Item(NamedTuple):
    mark: Mark
    subject: str
    finding: str


def plain_console() -> Console:
    """Open standard output so that no text is taken for markup, or wrapped on its way to a file."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _UNLIMITED
    return console


def print_checklist(console: Console, items: Iterable[Item]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for mark, subject, finding in items:
        table.add_row(Text(mark, _STYLES[mark]), Text(subject), Text(finding))
    print_trimmed(console, table)


def print_trimmed(console: Console, table: Table | Text) -> None:
    """Print a table with no spaces at its lines' ends."""
    for line in console.render_lines(table, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        console.print(text)
