"""`marks.csv`: a row for every entrant, with the file of its page of feedback."""

import re
from pathlib import Path

from ..analysis.distance import distance
from ..core.files import file_stems, text_cell
from ..core.flags import IDENTICAL
from ..core.results import PlayerResult, Results
from ..core.standings import Standings
from .faults import why_not_started
from .public import public_names

MARKS, PAGES = "marks.csv", "entrants"  # a file and a folder
_BYTE_ORDER_MARK = "\ufeff"  # without which Excel does not read UTF-8
_LONGEST_NOTE = 300

_Cell = str | int | float | None


def page_files(results: Results) -> dict[str, str]:
    """Map each player to its page's file. Files are named in the config's order, not by rank."""
    names = [each.name for each in sorted(results.players, key=lambda each: each.number)]
    stems = zip(names, file_stems(names), strict=True)
    return {name: f"{PAGES}/{stem}.html" for name, stem in stems}


def pages_listed_in(sheet: Path) -> set[str]:
    text = sheet.read_text("utf-8", errors="replace") if sheet.exists() else ""
    return set(re.findall(rf"(?<=,){PAGES}/[^\s,./\\]+\.html$", text, re.MULTILINE))


def marks(results: Results) -> str:
    standings, files = Standings.of(results), page_files(results)
    places = standings.plain_places(results.ranked_by)
    public = public_names(results.players)
    rows = [
        _row(results, standings, each, places.get(each.name))
        | {"public_name": public[each.name], "feedback": files[each.name]}
        for each in results.players
    ]
    lines = [",".join(rows[0]), *(",".join(map(_text, row.values())) for row in rows)]
    return _BYTE_ORDER_MARK + "".join(f"{line}\n" for line in lines)


def _row(
    results: Results, standings: Standings, player: PlayerResult, place: int | None
) -> dict[str, _Cell]:
    has_played, from_perfect = not player.never_started, distance(results, player)
    has_entry = has_played or bool(player.sha256)
    comparison = standings.between(player.name, results.baseline)
    return {
        "number": player.number,
        "player": player.name,
        "rank": place,
        "score": getattr(player, results.ranked_by) if has_played else None,
        "faults": player.faults if has_entry else 0,
        "status": player.status,
        "id": player.student_id,
        "name": player.student_name,
        "low": player.low if has_played else None,
        "high": player.high if has_played else None,
        "best_rank": player.rank if place else None,
        "worst_rank": player.worst_rank if place else None,
        "against_baseline": comparison.outcome if comparison else None,
        "shortfall": from_perfect.shortfall if from_perfect else None,
        "percent": round(100 * from_perfect.scale) if from_perfect else None,
        **(_money(player) if results.rules.spec.has_bets else {}),
        "flags": " ".join(player.flags) if has_entry else "",
        "note": _note(player)[:_LONGEST_NOTE],
    }


def _money(player: PlayerResult) -> dict[str, _Cell]:
    money = player.money
    return {
        "edge_percent": 100 * money.edge.value if money else None,
        "units_per_100_rounds": money.units_per_100_rounds.value if money else None,
    }


def _note(player: PlayerResult) -> str:
    if player.never_started:
        return why_not_started(player)
    notes = [fault.explanation for fault in player.fault_reports[:1]]
    if IDENTICAL in player.flags:
        notes.append(f"the same decisions as {', '.join(player.identical_to)}")
    return "; ".join(notes)


def _text(cell: _Cell) -> str:
    if isinstance(cell, str):
        return text_cell(cell)
    return "" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)
