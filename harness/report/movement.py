"""What has changed since a season's last run, in plain words."""

from collections.abc import Iterator
from datetime import datetime

from bj_bench.engine.text import counted, printable

from ..core.figures import signed
from ..core.season import Movement, Season
from .verdict import ShowName, few_names

# What a change of entry did: said of one player, and of several.
_EFFECTS = {
    "better": (", and is better for it", ", and are better for it"),
    "worse": (", and is worse for it", ", and are worse for it"),
    "undecided": (", with no effect beyond luck",) * 2,
    None: ("", ""),  # it was not ranked both times
}


def day(date: str) -> str:
    """Turn an ISO 8601 date into words, such as "1 March 2026"."""
    moment = datetime.fromisoformat(date)
    return f"{moment.day} {moment:%B %Y}"


def news(season: Season, show: ShowName = printable) -> list[str]:
    if not season.movements:
        return ["This is the season's first run."]
    return [*_changes(season, show)] or ["No entry has changed."]


def season_legend(season: Season) -> list[str]:
    sentences = []
    if season.movements:
        sentences = [
            f"A move is the places gained since the last run, on {day(season.runs[-2].date)}.",
            *(
                ["For a player that is back, it is since its own last run."]
                if _back(season)
                else []
            ),
            "An unchanged entry moves only by luck, or because others do.",
        ]
    if season.other_runs:
        sentences.append(f"Left out for having other rules: {counted(season.other_runs, 'run')}.")
    return sentences


def describe_movement(movement: Movement) -> str:
    if movement.entry == "new":
        return "A new entry."
    if movement.entry == "missing":
        return "No entry."
    entry = "A changed entry" if movement.entry == "changed" else "The same entry"
    if movement.places is None or movement.difference is None:
        return f"{entry}."
    way = f"{'up' if movement.places > 0 else 'down'} {counted(abs(movement.places), 'place')}"
    judged = "within luck" if movement.outcome == "undecided" else "more than luck"
    return (
        f"{entry}, {way if movement.places else 'in the same place'}. Its score moved by "
        f"{signed(movement.difference)}, which is {judged}."
    )


def _changes(season: Season, show: ShowName) -> Iterator[str]:
    if winners := season.absent_winners:
        verb = "were" if winners[1:] else "was"
        yield f"{few_names(winners, show)} {verb} first, and did not play."
    moves = {name: each for name, each in season.movements.items() if name not in winners}
    before = {each.name: each for each in season.runs[-2].players if each.name not in winners}
    if new := [name for name, each in moves.items() if each.entry == "new"]:
        yield f"{few_names(new, show)} {'are' if new[1:] else 'is'} new."
    if back := _back(season):
        yield f"{few_names(back, show)} {'are' if back[1:] else 'is'} back."
    for effect, (of_one, of_several) in _EFFECTS.items():
        names = [name for name, each in moves.items() if _effect(each) == ("changed", effect)]
        if names[1:]:
            yield f"{few_names(names, show)} changed{of_several}."
        elif names:
            difference = moves[names[0]].difference
            figure = "" if difference is None else f" ({signed(difference)})"
            yield f"{show(names[0])} changed{of_one}{figure}."
    played = {each.name for each in before.values() if each.status != "did_not_play"}
    if idle := [name for name, each in moves.items() if each.entry == "missing" and name in played]:
        yield f"{few_names(idle, show)} {'have' if idle[1:] else 'has'} no entry this time."
    if gone := [name for name in before if name not in moves]:
        yield f"{few_names(gone, show)} left."


def _back(season: Season) -> list[str]:
    """Name the players who have an entry again, after a run in which they had none."""
    entered = {each.name for each in season.runs[-2].players if each.has_entry}
    known = (name for name, each in season.movements.items() if each.entry in ("changed", "same"))
    return [name for name in known if name not in entered]


def _effect(movement: Movement) -> tuple[str, str | None]:
    return movement.entry, None if movement.difference is None else movement.outcome
