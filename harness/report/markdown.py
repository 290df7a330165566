"""`leaderboard.md`, for a job's summary or a pull request.

Players' names go in code spans, and so does all but the plain words of other people's text.
Nothing else stops GitHub from making links and mentions.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from bj_bench.engine.text import printable

from ..core.results import Results
from .games import StoredGames
from .model import Note, ReportSection, build_report
from .table import Column, TextTable

_PLAIN_WORD = re.compile(
    r"""
    [=<] |
    [("']?
    (?! [0-9a-f]{7,} \b | gh-\d )  # which GitHub takes for a commit, and for an issue
    (?: \d+ (?:[.,]\d+)* %? | [^\W_]+ (?:['-][^\W_]+)* )
    [)"']? [.,;:!?]?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def markdown(results: Results, games: StoredGames | None = None) -> str:
    report = build_report(results, games, _code)
    first, *fresh = report.stages
    blocks = [
        f"# {_prose(report.name)}",
        f"{report.sizes}.",
        *(f"**{stage.title}:** {' '.join(stage.verdict)}" for stage in report.stages),
        _list([*report.gates, *report.warnings]),
        *(_section(each, f"## {each.title}") for each in first.sections.values()),
    ]
    for stage in fresh:
        blocks.append(f"## {stage.title}")
        blocks += [_section(each, f"### {each.title}") for each in stage.sections.values()]
    return _paragraphs(blocks) + "\n"


def _section(section: ReportSection, heading: str) -> str:
    tables = map(_table, section.tables)
    return _paragraphs([heading, *tables, _list(section.notes), " ".join(section.legend)])


def _paragraphs(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _list(notes: Iterable[Note]) -> str:
    """List notes without their tracebacks, as Markdown is often posted for all to see."""
    items = (
        [
            "-",
            "❌" * note.is_failure,
            note.player and _code(note.player),
            note.words,
            _prose(note.quote),
        ]
        for note in notes
    )
    return "\n".join(" ".join(filter(None, words)) for words in items)


def _prose(text: str) -> str:
    """Quote as code each word that could be markup. At a line's start, even "1." would be."""
    runs = groupby(printable(text).split(), lambda word: bool(_PLAIN_WORD.fullmatch(word)))
    return " ".join((str if is_plain else _quoted)(" ".join(words)) for is_plain, words in runs)


def _quoted(words: str) -> str:
    """Set words as code, and leave the sentence's punctuation after them outside."""
    body = words.rstrip(".,;") or words
    return _code(body) + words[len(body) :]


def _code(text: str) -> str:
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if text.strip("` ") != text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _table(table: TextTable) -> str:
    rows = [
        [column.title for column in table],
        [":--" if column.is_name else "--:" for column in table],
        *zip(*map(_cells, table), strict=True),
    ]
    escaped = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def _cells(column: Column) -> list[str]:
    if column.is_name:
        return [*map(_code, column.texts)]
    return [f"**{cell}**" for cell in column.cells] if column.is_ranked else column.cells
