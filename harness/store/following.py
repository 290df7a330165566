"""Following each player back through a history, in which a student has only their public name."""

import re
from collections import Counter
from dataclasses import replace

from ..core.results import PlayerResult
from ..core.season import RunRecord
from ..entrants.names import ANONYMOUS
from ..entrants.people import one_to_one
from .students import Authors, SeasonRoll

_NAMELESS = re.compile(rf"{ANONYMOUS}( \(\d+\))?")


def is_nameless(name: str) -> bool:
    return bool(_NAMELESS.fullmatch(name))


def stored_names(players: list[PlayerResult], authors: dict[str, Authors]) -> dict[str, str]:
    """Choose each player's name in the history, which says no more than the public site does."""
    wanted = {e.name: e.public_name if e.name in authors else e.name for e in players}
    uses = Counter(wanted.values())
    return {
        each.name: f"{ANONYMOUS} ({each.number})"
        if is_nameless(name) or (uses[name] > 1 and each.name in authors)
        else name
        for each, name in zip(players, wanted.values(), strict=True)
    }


def renamed(run: RunRecord, names: dict[str, str]) -> RunRecord:
    return replace(run, players=[replace(each, name=names[each.name]) for each in run.players])


def by_present_names(
    runs: list[RunRecord],
    players: list[PlayerResult],
    authors: dict[str, Authors],
    roll: SeasonRoll,
) -> list[RunRecord]:
    """Give the players of earlier runs the names that they have now.

    A record that the roll does not cover goes to the one player who has since had its name.
    """
    by_authors = {tuple(each): name for name, each in authors.items()}
    used = {e.name: {e.name} | (_other_names(e) if e.name in authors else set()) for e in players}
    followed = []
    for run in reversed(runs):
        written_by = roll.runs.get(run.id, {})
        names = {
            name: by_authors[tuple(each)]
            for name, each in written_by.items()
            if tuple(each) in by_authors
        }
        for old, new in names.items():
            used[new].add(old)
        free = {each.name for each in run.players if not is_nameless(each.name)} - written_by.keys()
        unplaced = {each.name for each in players} - {*names.values()}
        found = one_to_one({new: used[new] & free for new in unplaced})
        names |= {old: new for new, old in found.items()}

        taken = {each.name for each in players}
        for old in (each.name for each in run.players if each.name not in names):
            people = (roll.students[at].name for at in written_by.get(old, ()))
            name = (is_nameless(old) and ", ".join(people)) or old
            while name in taken:
                name += " (earlier)"
            taken.add(names.setdefault(old, name))
        followed.append(renamed(run, names))
    return followed[::-1]


def _other_names(player: PlayerResult) -> set[str]:
    """List the names that a release, or a run whose roll is lost, may have stored for a student."""
    own = player.student_name
    return {player.public_name, *([own, f"{own} ({player.student_id})"] if own else [])}
