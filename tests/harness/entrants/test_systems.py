"""Reading a counting system, writing it, and handing it in."""

from dataclasses import replace
from pathlib import Path

import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.harness import check, play
from bj_bench.harness.config.arguments import config_from_arguments, named_entrants
from bj_bench.harness.entrants.counting import NEVER, CountingSystem, System
from bj_bench.harness.entrants.kinds import Module
from bj_bench.harness.entrants.systems import is_system
from bj_bench.harness.entrants.systems.reading import read_system
from bj_bench.harness.entrants.systems.writing import system_text
from support.runs import CAUTIOUS, ROOT, bj_bench, needs_posix, player, tournament
from support.uploads import zipped

TAGS = "tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}\n"
HI_LO = dict(zip(range(2, 12), (1, 1, 1, 1, 1, 0, 0, 0, -1, -1), strict=True))
COUNTS = TAGS + "ramp: {2: 2, 3: 4}\ninsure: 3\nindices:\n  hard 16 v 10: stand from 0\n"
SYSTEM = System(HI_LO, None, {2: 2, 3: 4}, 3, {("hard", 16, 10): {"stand": 0}})
CHART = (ROOT / "configs/charts/basic_strategy.csv").read_text()
INDEX = TAGS + "indices:\n  hard 12 v 2: stand from 3\n  "
BOMB = TAGS + "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 9))


def taken(path):
    (entrant,) = named_entrants(path, Path.cwd())
    return entrant.player


@pytest.mark.parametrize(
    "text",
    [
        COUNTS,
        ("\ufeff---\n# mine\n" + COUNTS + "\n\n").replace("\n", "\r\n"),
        COUNTS.encode("utf-16"),
        "".join(f"  {line}\n" for line in COUNTS.splitlines()),
        COUNTS.replace("-1", "\u22121").replace("2-6", "2\u20136").replace(": 1", ": +1.0"),
        COUNTS.replace("10: -1, A", "T: -1, J-K: -1, ace").replace("7-9", "'7, 8/9'"),
        COUNTS.replace("10: -1, A", "10-A").replace("{2: 2, 3: 4}", "\n  +3: 4\n  '2': 2.0"),
        COUNTS.replace("hard 16 v 10: stand from 0", "H16  vs. K: [Stand from +0]"),
        COUNTS.replace("hard 16 v 10", "16 against T") + "start:\nchart:\n",
        '{"ramp": {"2": 2, "3": 4}, "insure": 3, "indices": {"16v10": "stand from 0"}, '
        '"tags": {"2-6": 1, "7-9": 0, "10": -1, "A": -1}}',
    ],
)
def test_ordinary_variations_read_the_same(write, text):
    assert taken(write("mine.YML", text)).system == SYSTEM


def test_halves_and_ranges_from_the_ace(write):
    text = "tags: {A-3: .5, 4: 1\u00bd, 5: -1/2, 6: -1 1/2, 7-K: 0}\nstart: -2.5"
    system = read_system(write("a.yaml", text))
    assert [*system.tags.values()] == [0.5, 0.5, 1.5, -0.5, -1.5, 0, 0, 0, 0, 0.5]
    assert (system.start, system.imbalance) == (-2.5, 4)


@pytest.mark.parametrize(
    "system",
    [
        System(HI_LO),
        System(HI_LO, 0, {}, NEVER, {}),
        replace(SYSTEM, tags=HI_LO | {7: 0.5}, start=-12, ramp={-4: 2}, insure=-1),
        System(HI_LO, indices={("pair", 11, 11): {"split": -4}, ("soft", 19, 6): {"double": 1}}),
        System(HI_LO, indices={("hard", 15, 10): {"surrender": 0, "stand": 4}}),
    ],
)
def test_a_system_reads_back_as_it_was_written(write, system):
    assert read_system(write("a.yaml", system_text(system))) == system


def test_it_is_written_as_a_person_would(write):
    name = write("#1 \u00e9.csv", CHART).name
    assert system_text(SYSTEM) == COUNTS
    assert read_system(write("a.yaml", system_text(replace(SYSTEM, chart_file=name)))).chart


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tags:", "line 1: a counting system needs tags, such as `tags: {2-6: 1"),
        ("tags: [1, 1]", "line 1: `tags` has the wrong form; write it as in `tags: {2-6: 1"),
        ("Tags: {2: 1}", "line 1: unknown key 'Tags'; the nearest known key is 'tags'"),
        (TAGS + "index: {}", "line 2: unknown key 'index'; the nearest known key is 'indices'"),
        ("tags: {2-6: 1, 10-A: -1}", "line 1: there is no tag for 7, 8 and 9; give every card"),
        ("tags:\n  2-6: 1\n  6-9: 0", "line 3: 6 has two tags, 1 and 0; give each card one"),
        ("tags:\n  10: -1\n  K: 0", "line 3: 10 (with J, Q and K) has two tags"),
        ("tags:\n  5: 1\n  5: 2", "line 3: the key '5' is repeated (it is on line 2 too); give"),
        ("tags:\n  6-2: 1", "line 2: '6-2' names no cards; write a card"),
        ("tags:\n  12: 1", "line 2: '12' names no cards"),
        ("tags: {2, 3: 1}", "line 1: '2' has no tag; give it one, or join it to a range"),
        ("tags:\n  2:", "line 2: '2' has no tag"),
        ("tags: {2-6:1}", "line 1: put a space after the colon in '2-6:1'"),
        *(
            (f"tags:\n  2: {tag}", "line 2: the tag of '2' must be a whole number or a half")
            for tag in ("yes", "0.3", ".nan", ".inf", "1e9", "21", "[1]", "9" * 5000)
        ),
        (TAGS.replace("7-9", "7: 1, 8-9"), "line 1: a pack's tags add up to 4, and not to 0"),
        (TAGS + "start: low", "line 2: `start` must be a whole number or a half"),
        (TAGS + "insure: yes", "line 2: `insure`, if it is not `never`, must be a whole number"),
        (TAGS + "ramp: [1, 2]", "line 2: `ramp` has the wrong form"),
        (TAGS + "ramp:\n  2: 0", "line 3: a bet, in units, must be a whole number from 1 to"),
        (TAGS + "ramp:\n  1.5: 2", "line 3: the count from which a bet applies must be a whole"),
        (TAGS + "ramp:\n  2: 2\n  +2: 4", "line 4: the count 2 has two bets; keep one"),
        *(
            (f"{INDEX}{cell}: hit from 0", f"line 4: '{cell}' is not a hand with a decision")
            for cell in ("hard 21 v 2", "soft 9 v 2", "pair 16 v 2", "hard 16", "hard 16 v 12")
        ),
        *(
            (f"{INDEX}16 v 9: {index}", "is not an index; write hit, stand, double, split or")
            for index in ("stand", "5", "fold from 1", "stand below 2", "[]", "")
        ),
        (INDEX + "16 v 9: stand from 0.5", "line 4: an index must be a whole number"),
        (INDEX + "16 v 9: split from 0", "line 4: only a pair can split; name the hand as in"),
        (INDEX + "12-13 v 2: stand from 0", "line 4: hard 12 v 2 has two indices for stand"),
        (INDEX + "hard 12 v 2: double from 9", "too); give it once, with commas between a cell's"),
        (TAGS + "chart: gone.csv", "line 2: the chart 'gone.csv' is not there; put it beside"),
        (TAGS + "chart: a.yaml", "line 2: `chart` must name a chart, such as a .csv file"),
        (TAGS + f"chart: {'x' * 5000}.csv", "cannot be a file's name"),
        (TAGS + 'chart: "a\\0.csv"', "cannot be a file's name"),
        (TAGS + "ramp: {2: 2", "line 2, column 12: not valid YAML"),
        (TAGS + "#" * 100_000, "a system may have at most 100,000 characters"),
        pytest.param(BOMB, "more than 100,000 values", marks=pytest.mark.long),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_system_names_its_line_and_the_remedy(write, text, message):
    reason = taken(write("a.yaml", text)).reason
    assert reason.startswith("a.yaml") and message in reason
    with pytest.raises(InputError):
        read_system(Path("a.yaml"))


def test_the_remedy_for_unbalanced_tags_works(write):
    ko = TAGS.replace("7-9", "7: 1, 8-9")
    remedy = taken(write("ko.yaml", ko)).reason.split("`")[1]
    assert taken(write("ko.yaml", ko + remedy)).system.start == -20


def test_a_bad_chart_is_named_with_its_own_line(write):
    write("c.csv", "hand,2,3,4,5,6,7,8,9,10,A\nhard 12" + ",X" * 10)
    reason = taken(write("a.yaml", TAGS + "chart: c.csv")).reason
    assert reason.startswith("a.yaml, line 2: ") and "c.csv, line 2: hard 12 against 2" in reason


def test_only_tags_at_the_top_make_a_system(write):
    nested = '{"players": [{"path": "a.py", "params": {\n"tags": 1}}]}'
    for text in (nested, "on:\n  push:\n    tags: [v1]", "- tags", "", "tags {", b"\0tags: 1"):
        assert not is_system(write("a.yaml", text))
    assert not is_system(write("a.txt", TAGS)) and is_system(write("notepad.yaml.txt", TAGS))


def test_the_command_line_tells_systems_from_configs(write):
    write("a.yaml", TAGS), write("b.yaml", TAGS), write("config.yaml", "players: [basic]")
    assert config_from_arguments(["config.yaml"]) == Path("config.yaml")
    for words in (["a.yaml"], ["a.yaml", "b.yaml"], ["[ab].yaml"]):
        assert config_from_arguments(words)["players"][1:] == [{"path": each} for each in words]
    with pytest.raises(InputError, match=r"config\.yaml is a config, as it has no `tags`"):
        config_from_arguments(["a.yaml", "config.yaml"])
    with pytest.raises(
        InputError, match="`ramp` belongs in a counting system's file, beside `tags`"
    ):
        check(write("typo.yaml", "tag: {2-A: 0}\nramp: {2: 2}"))
    with pytest.raises(InputError, match="a system takes no `params`"):
        named_entrants("a.yaml", Path.cwd(), {"limit": 1})


@pytest.mark.parametrize(
    ("words", "given", "played"),
    [
        (["bot.py", "a.yaml"], None, "casino"),
        (["*.yaml"], None, "casino"),
        (["system"], None, "casino"),
        (["a.yaml"], "betting", "betting"),
        (["bot.py", "hi_lo", "code", "empty", "*.*"], None, None),
    ],
)
def test_a_named_system_brings_the_casino_rules(write, caplog, words, given, played):
    write("a.yaml", TAGS), write("system/a.yaml", TAGS), write("bot.py", CAUTIOUS)
    write("code/bot.py", CAUTIOUS), write("code/card.yaml", "tags: [rl]"), Path("empty").mkdir()
    config = config_from_arguments(words, given)
    assert config.get("rules") == played
    assert config["players"][0] == {"builtin": "basic" if played == "casino" else "cautious"}
    assert ("so the casino rules apply" in caplog.text) == (played == "casino")


def test_a_system_is_found_in_a_folder_or_a_zip_and_its_chart_is_in_its_hash(write):
    files = {"in/mine.yaml": TAGS + "chart: charts\\c.csv", "in/charts/c.csv": CHART, "x.yml": "a:"}
    for name, text in files.items():
        write(f"entry/{name}", text)
    found = [*map(taken, ("entry", write("entry.zip", zipped(files)), "entry/in/mine.yaml"))]
    assert found[0] == found[1] == found[2] and found[0].system.chart["pair", 8, 10] == ("split",)
    write("entry/in/charts/c.csv", CHART.replace("pair 8,P", "pair 8,S"))
    assert taken("entry").sha256() != found[0].sha256()


def test_a_folder_says_what_else_might_have_been_meant(write):
    write("entry/mine.yaml", TAGS), write("entry/mine.csv", CHART)
    assert taken("entry").note == "It is taken to be mine.yaml, and not mine.csv."
    write("entry/other.yaml", COUNTS)
    assert "more than one player: mine.yaml and other.yaml" in taken("entry").reason
    write("entry/bot.py", CAUTIOUS)
    assert isinstance(code := taken("entry"), Module)
    assert code.note == "It is taken to be bot.py, and not mine.yaml and other.yaml."


@pytest.mark.parametrize("name", ["../c.csv", "x/../../c.csv", "{here}/c.csv", "../gone.csv"])
def test_an_entrys_chart_must_lie_within_it(write, name):
    write("c.csv", CHART)
    text = f"{TAGS}chart: {name.format(here=Path.cwd())}"
    write("entry/a.yaml", text), write("entry.zip", zipped({"a.yaml": text}))
    for entry in ("entry", "entry.zip", "entry/*.yaml"):
        assert "line 2: `chart` names a file outside the entry" in taken(entry).reason


def test_the_users_own_system_may_name_any_chart(write):
    write("c.csv", CHART)
    assert isinstance(taken(write("own/a.yaml", TAGS + "chart: ../c.csv")), CountingSystem)


@needs_posix
@pytest.mark.parametrize("target", ["../secret", "charts"])
@pytest.mark.parametrize("name", [".link/c.csv", ".c.csv", "{here}/entry/.link/c.csv"])
def test_an_entrys_chart_is_not_reached_through_a_link(write, name, target):
    write("secret/c.csv", CHART), write("entry/charts/c.csv", CHART)
    write("entry/a.yaml", f"{TAGS}chart: {name.format(here=Path.cwd())}")
    Path("entry/.link").symlink_to(target), Path("entry/.c.csv").symlink_to(f"{target}/c.csv")
    for entry in ("entry", "entry/*.yaml"):
        assert any(cause in taken(entry).reason for cause in ("is a link", "outside the entry"))


@pytest.mark.long
def test_a_student_cannot_play_over_anothers_chart(write):
    own = TAGS + "chart: c.csv"
    write("canvas/ana_1_10_a.yaml", own), write("canvas/ana_1_11_c-1.csv", CHART)
    write("canvas/bo_2_12_a.yaml", TAGS + "chart: ../ana_1_11_c-1.csv")
    write("plain/cy.yaml", own), write("plain/c.csv", CHART)
    results = tournament([{"submissions": "canvas"}, {"submissions": "plain"}], rules="casino")
    assert {each.name for each in results.players if each.never_started} == {"bo", "cy"}
    assert player(results, "ana").rounds > 0


@pytest.mark.parametrize(
    ("settings", "unused"),
    [
        ({"preset": "casino", "surrender": True}, None),
        ({"preset": "casino"}, "1 of its indices (surrender on hard 14 v 10)."),
        (
            {"preset": "casino", "surrender": True, "double": "10-11", "split_hands": 1},
            "2 of its indices (double on hard 9 v 2 and split on pair 10 v 6).",
        ),
        (
            {},
            "`ramp`, `insure` and 3 of its indices (double on hard 9 v 2, split on pair 10 v 6 and "
            "surrender on hard 14 v 10). For the whole game, play with --rules casino.",
        ),
    ],
)
def test_a_note_names_what_the_rules_have_no_use_for(write, settings, unused):
    more = "  9 v 2: double from 1\n  T,T v 6: split from 4\n  14 v 10: surrender from 3"
    notes = taken(write("a.yaml", COUNTS + more)).notes(Rules(**settings))
    assert notes == ([f"These rules have no use for {unused}"] if unused else [])


def test_a_note_says_when_max_bet_cuts_the_ramp(write):
    system = taken(write("a.yaml", TAGS + "ramp: {2: 4, 4: 12}"))
    (note,) = system.notes(Rules(preset="casino"))
    assert note == "`max_bet` is 50, so no bet is above 10 units. To bet 12, raise it to 60."
    assert not system.notes(Rules(preset="casino", max_bet=60))


def test_the_default_chart_is_the_best_for_the_rules(write):
    write("a.yaml", TAGS), write("deck.txt", "6;A;5;7;K;" + "2;" * 307)
    rules = (Rules(preset="casino", soft_17=each, rounds=1) for each in ("stand", "hit"))
    games = [play("deck.txt", "a.yaml", rules=each).transcript for each in rules]
    assert ["double" in game.lower() for game in games] == [False, True]


@pytest.mark.long
def test_a_systems_mistakes_are_found_and_shown(write):
    write("a.yaml", COUNTS + "  hard 11 v 6: stand from -99")
    checkup = check("a.yaml", decks=60, seed=1)
    habit = checkup.habits[0]
    assert checkup.passed and not checkup.player.sandboxed
    assert (habit.action, habit.better, habit.up_values) == ("stand", "double", [6])
    assert 11 in habit.totals
    done = bj_bench("run", "a.yaml", "--rules", "casino", "--decks", 5, "--out", "out")
    assert (done.returncode, done.stderr) == (0, "")
