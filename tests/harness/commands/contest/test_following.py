"""A season follows each student, and never gives one the past of another."""

import json
import random
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness.core.absences import NO_ENTRY, Absence
from bj_bench.harness.core.students import Student
from bj_bench.harness.report.movement import news
from bj_bench.harness.report.page.plots import places_over_time
from bj_bench.harness.store.history import add_to_history, check_history
from bj_bench.harness.store.locating import RunStart
from bj_bench.harness.store.students import roll_file

HISTORY = Path("history.json")


@pytest.fixture
def student(class_run):
    def student(id, name, alias="", /, *, is_moodles=False, **changes):
        source = f"{name}_{id}_assignsubmission_file" if is_moodles else "export"
        facts = {"student_id": str(id), "student_name": name, "source": source, "sha256": name}
        facts |= {"name": alias or name, "public_name": alias or name, "flags": []}
        return replace(class_run.players[0], **facts | changes)

    return student


@pytest.fixture
def week(class_run):
    weeks = count()

    def week(*players):
        """Add a run in which these players finished in this order."""
        ranked = [replace(e, number=at, adjusted=9 - at) for at, e in enumerate(players, start=1)]
        results = replace(class_run, players=ranked, comparisons=[], pairs=[])
        check_history(HISTORY)
        return add_to_history(HISTORY, results, RunStart(str(next(weeks)), {}, {}))

    return week


def absent(player):
    return replace(player, sha256="", absence=Absence(NO_ENTRY, "nothing was handed in"))


def places(season, name):
    return [{each.name: each.place for each in run.players}.get(name) for run in season.runs]


def test_an_alias_is_added_changed_or_swapped_and_the_history_has_only_public_names(week, student):
    week(student(7001, "Ana Pérez"), student(7002, "Bo Li", name="Bo Li (7002)"))
    week(student(7002, "Bo Li", "Owl"), student(7001, "Ana Pérez", "Fox"))
    season = week(student(7001, "Ana Pérez", "Owl"), student(7002, "Bo Li", "Yak"))
    assert (places(season, "Owl"), places(season, "Yak")) == ([1, 2, 1], [2, 1, 2])
    assert news(season) == ["No entry has changed."]
    stored = [[e["name"] for e in r["players"]] for r in json.loads(HISTORY.read_text())["runs"]]
    assert stored == [["Ana Pérez", "Bo Li"], ["Owl", "Fox"], ["Owl", "Yak"]]
    assert roll_file(HISTORY).with_name(".gitignore").read_text() == "*\n"


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_winner_skips_a_week(week, student, is_listed):
    ana, bo = student(1, "Ana Pérez"), student(2, "Bo Li")
    week(ana, bo)
    season = week(bo, *[absent(ana)] * is_listed)
    assert news(season) == ["Ana Pérez was first, and did not play."]
    assert [name for _, name, _ in places_over_time(season).labels] == ["Bo Li", "Ana Pérez"]
    season = week(bo, ana)
    assert (news(season), places(season, "Ana Pérez")) == (["Ana Pérez is back."], [1, None, 2])
    assert (season.movements["Ana Pérez"].entry, season.movements["Ana Pérez"].places) == (
        "same",
        -1,
    )


def test_a_winner_whose_new_entry_cannot_start_did_not_play(week, student, class_run):
    broken = next(e for e in class_run.players if e.never_started and not e.absence)
    ana, bo = student(1, "Ana"), student(2, "Bo")
    week(ana, bo)
    ana = replace(
        ana, sha256="new", rounds=0, flags=broken.flags, fault_reports=broken.fault_reports
    )
    assert news(week(bo, ana)) == ["Ana was first, and did not play."]


def test_moodles_numbers_are_not_trusted_from_week_to_week(week, student):
    def handing_in(**ids):
        return week(*(student(id, f"{name} Li", is_moodles=True) for name, id in ids.items()))

    handing_in(Ana=1, Bo=2, Cy=3)
    season = handing_in(Ana=1, Bo=2, Di=3)
    assert news(season) == ["Di Li is new.", "Cy Li left."]
    season = handing_in(Di=1, Cy=2, Ana=3)
    assert (places(season, "Di Li"), places(season, "Cy Li")) == ([None, 3, 1], [3, None, 2])


def test_lasting_ids_tell_namesakes_apart_and_survive_a_change_of_name(week, student):
    others = student(1, "Bo Li"), student(2, "Cy Dunn")
    week(
        student(3, "Ana Ruiz", "Fox"), student(4, "Ana Ruiz", "Owl"), student(5, "Ed Ito"), *others
    )
    season = week(student(4, "Ana Ruiz", "Fox"), student(5, "Ed Sato"), *others)
    assert (places(season, "Fox"), places(season, "Ed Sato")) == ([2, 1], [3, 2])
    assert news(season)[0] == "Fox (earlier) was first, and did not play."
    assert (
        week(student(9, "Bo Li"), others[1], student(5, "Ed Sato")).movements["Bo Li"].entry
        == "new"
    )


def test_a_group_is_followed_by_its_members(week, student):
    def group(name, *members):
        return student("", "", name, sha256="a", members=[Student(e, f"{e} Li") for e in members])

    week(group("A", "Ana", "Bo"), group("B", "Cy", "Di"))
    season = week(group("A", "Ed", "Di"), group("B", "Bo", "Ana"))
    assert (places(season, "A"), places(season, "B")) == ([None, 1], [1, 2])


def test_a_releases_history_carries_on_through_two_aliases(week, student):
    def released(name):
        return student("", "", name, sha256="Ana Pérez")

    week(released("Ana Pérez"), released("Owl"))
    assert not roll_file(HISTORY).exists()
    week(student(1, "Ana Pérez", "Fox"), student(2, "Bo Li", "Owl"))
    season = week(student(2, "Bo Li", "Yak"), student(1, "Ana Pérez", "Elk"))
    assert (places(season, "Elk"), places(season, "Yak")) == ([1, 1, 2], [2, 2, 1])


def test_without_its_roll_a_history_follows_aliases_alone_and_says_so(week, student, caplog):
    players = student(1, "Ana", "Fox"), student(2, "Bo", public_name="entrant")
    week(*players)
    roll_file(HISTORY).write_text(json.dumps({"format": 1, "runs": {"a": {"Fox": [0]}}}))
    with pytest.raises(
        InputError, match=r"students\.json.*not listed\nrepair that file, or delete"
    ):
        week(*players)
    shutil.rmtree(roll_file(HISTORY).parent)
    assert [each.entry for each in week(*players).movements.values()] == ["same", "new"]
    assert "so students with no public name of their own count as new" in caplog.text


def test_a_class_with_no_aliases_needs_no_roll_but_for_namesakes(week, student):
    namesakes = [student(id, "Bo Li", name=f"Bo Li ({id})") for id in (2, 3)]
    week(student(1, "Ana"), *namesakes)
    shutil.rmtree(roll_file(HISTORY).parent)
    season = week(*namesakes, student(1, "Ana"))
    assert [each.entry for each in season.movements.values()] == ["new", "new", "same"]


@pytest.mark.parametrize("is_moodles", [False, True])
def test_nobody_gets_anothers_past_however_aliases_and_numbers_change(week, student, is_moodles):
    rng, names = random.Random(0), [f"{a} {b}" for a in ("Ana", "Bo", "Cy") for b in ("Li", "Ng")]
    weeks_played = dict.fromkeys(names, 0)
    for _ in range(12):
        ids = rng.sample(range(1, 7), 6) if is_moodles else range(1, 7)
        aliases = rng.sample(["Fox", "Owl", "Yak", "Elk", "", ""], 6)
        everyone = [
            student(*e, is_moodles=is_moodles) for e in zip(ids, names, aliases, strict=True)
        ]
        season = week(*(present := rng.sample(everyone, 4)))
        for player in present:
            weeks_played[player.student_name] += 1
            past = [e.sha256 for run in season.runs for e in run.players if e.name == player.name]
            assert past == [player.student_name] * weeks_played[player.student_name]
