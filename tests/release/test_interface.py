"""Every released command, flag, config key and public name still works."""

import json
import shlex

import pytest
import yaml

from bj_bench.harness import grade, load_results, run
from support import surface
from support.git import commit_all, needs_git
from support.runs import CAUTIOUS, ROOT, SEED, bj_bench, needs_sandbox
from support.surface import FIRST, FOLDERS, SECOND, SURFACES

DECK = "decks/deck_1.txt"

# A command line, its exit status, and something that it prints only if the flags are obeyed.
FIRST_LINES = [
    (
        "run files.yaml --out runs/files --overwrite --workers 1 --decks 900 --seed s "
        "--until-decided --tie-margin 5 --sandbox process",
        0,
        "64 decks of at most 900",
    ),
    ("run files.yaml --out runs/files --resume", 0, "Workshop from files: 4 players, 2 decks"),
    ("run absent.yaml --scheduler 127.0.0.1:1", 2, "absent.yaml"),  # test_cluster.py has a real one
    (
        f"play {DECK} --player basic --top last --soft-17 hit --out-of-cards void --seed s",
        0,
        (FOLDERS[FIRST] / "runs/files/transcripts/deck_1.txt").read_text().split("==========\n")[1],
    ),
    (f"play {DECK} --player bots/soft.py --rules betting --sandbox process --debug", 0, "Bet: 25"),
    ("report runs/fault", 0, "junit.xml"),
    ("show runs/fault 8 --player fragile", 0, "ValueError: no luck"),
    ("decks 3 --out decks --overwrite --seed s --packs 2", 0, "3 decks to decks, with the seed s"),
    ("decks --awkward --out awkward", 0, "14 awkward decks"),
    ("new mine.py", 0, "Wrote mine.py"),
    (
        "check threshold --param limit=15 --config betting.yaml --decks 7 --seed s "
        "--sandbox process",
        0,
        "no faults in 7 decks",
    ),
    ("doctor", 0, "The sandbox holds."),
    (
        f"verify {DECK} runs/files/transcripts/deck_1.txt --top last --soft-17 hit "
        "--out-of-cards void --json",
        0,
        '"clean": true',
    ),
    (
        "grade class.yaml --out marks --overwrite --workers 1 --seed s --sandbox process",
        0,
        "1 program, 1 shuffled deck",
    ),
    (f"table --deck {DECK} --lang en --seed s --hint --max-pot 70", 0, "Opening pot (0 to 70)"),
]
SECOND_LINES = [
    ("run hi_lo --rules casino --decks 2 --history h.json --json", 0, '"other_runs": 0'),
    (f"play {DECK} --config casino.yaml", 0, "[Game started with player: basic]"),
    (
        "check bots/steady.py cautious --rules betting --decks 3 --deck-seconds 7 "
        "--start-seconds 30 --memory-mb 777 --scratch-mb 5 --json",
        0,
        '"memory_mb": 777',
    ),
    ("doctor --sandbox full --json", 0, '"holds": true'),
    ("new mine.py --rules casino", 0, "Wrote mine.py"),
    ("init cup --rules casino --source https://example.org/bj.git@1234567", 0, "contest.yaml"),
    ("publish runs/season --out site", 0, "standings.json"),
    ("feedback runs/students --out sheet --overwrite", 0, "5 pages"),
    ("grade class.yaml --json", 0, '"decks_scored": 1'),
    (
        f"verify {DECK} runs/season/transcripts/deck_1.txt --rules betting --pot 90 --max-bet 10 "
        "--cut-card 9 --json",
        1,
        '"clean": false',
    ),
]
COMMAND_LINES = [(FIRST, *each) for each in FIRST_LINES] + [
    (SECOND, *each) for each in SECOND_LINES
]

RUN_CONFIGS = [
    {
        "name": "Every key",
        "rules": {"preset": "workshop", "top": "last", "soft_17": "hit", "out_of_cards": "void"},
        "decks": {"count": 3, "seed": SEED, "packs": 2},
        "players": [
            {"builtin": "threshold", "name": "t", "sweep": {"limit": [12]}, "lockstep": False},
            {"builtin": "threshold", "params": {"limit": 13}},
            {"path": "bots/soft.py", "revision": "HEAD"},
            {"command": "python bots/program"},
        ],
        "baseline": "threshold",
        "metric": "margin",
        "luck": "ignore",
        "until_decided": True,
        "tie_margin": 0.5,
        "transcripts": 1,
        "lockstep": True,
        "limits": {"deck_seconds": 2, "start_seconds": 20, "memory_mb": 512, "faults": 3},
        "gates": [
            {"player": "program", "beats": "threshold"},
            {"player": "program", "not_worse_than": "threshold", "margin": 99},
            {"max_faults": 0},
        ],
    },
    {
        "rules": {"preset": "betting", "pot": 90, "max_bet": 10, "cut_card": 9, "reshuffle": True},
        "decks": {"files": [DECK]},
        "players": [{"builtin": "cautious"}],
    },
    {
        "rules": {
            "preset": "casino",
            "natural_pays": "6:5",
            "double_after_split": False,
            "surrender": True,
            "penetration": 0.5,
            "double": "9-11",
            "split_hands": 2,
            "resplit_aces": True,
            "peek": False,
        },
        "decks": {"files": [DECK]},
        "confirm": {"count": 2},
        "players": [{"submissions": "entries", "roster": "roster.csv"}],
        "limits": {"scratch_mb": 5, "fault_rate": 0.5},
        "bankroll": 500,
        "history": "history.json",
    },
]
GRADING_CONFIGS = [
    {
        "name": "Every key",
        "rules": {"top": "first", "soft_17": "stand", "out_of_cards": "compare"},
        "decks": {"count": 1, "seed": SEED, "packs": 2},
        "programs": [{"path": "class", "command": "python solution.py {deck}", "name": "one"}],
        "limits": {"deck_seconds": 9, "memory_mb": 512},
    },
    {"decks": {"files": [DECK]}, "programs": [{"path": "class/solution.py"}]},
    {
        "decks": {"files": [DECK]},
        "programs": [{"submissions": "class", "roster": "roster.csv"}],
        "limits": {"scratch_mb": 5},
    },
]


@pytest.fixture(autouse=True)
def a_class_of_one(write):
    write("class/solution.py", (ROOT / "tests/harness/grading/solution.py").read_text())
    write("entries/solution.py", CAUTIOUS)
    write("sheet/marks.csv", "")
    write("roster.csv", "id,name\n1,solution\n")
    write("class.yaml", json.dumps(GRADING_CONFIGS[1]))


def keys_in(configs):
    for key, value in (item for config in configs for item in config.items()):
        yield key
        for section in value if isinstance(value, list) else [value]:
            yield from (f"{key}.{each}" for each in section) if isinstance(section, dict) else ()


@pytest.mark.parametrize("released", SURFACES.values(), ids=SURFACES)
def test_the_examples_here_leave_out_no_flag_and_no_key(released):
    lines = [shlex.split(line) for _, line, _, _ in COMMAND_LINES]
    for command, parameters in released["commands"].items():
        used = {word for words in lines if words[0] == command for word in words}
        assert {command, *(name for name in parameters if name.startswith("-"))} <= used
    assert set(keys_in(RUN_CONFIGS)) >= set(released["config_keys"]["run"])
    assert set(keys_in(GRADING_CONFIGS)) >= set(released["config_keys"]["grade"])


@pytest.mark.parametrize("released", SURFACES.values(), ids=SURFACES)
def test_each_command_keeps_its_arguments_and_their_defaults(released):
    for command, parameters in released["commands"].items():
        now = surface.commands()[command]
        options = {name: default for name, default in parameters.items() if name[0] == "-"}
        assert options.items() <= now.items()
        # Nobody types an argument's name.
        assert sum(name[0] != "-" for name in now) == len(parameters) - len(options)


@needs_sandbox
@pytest.mark.parametrize(
    ("release", "line", "status", "printed"),
    COMMAND_LINES,
    ids=[each[1][:40] for each in COMMAND_LINES],
)
@pytest.mark.long
def test_a_released_command_line(line, status, printed):
    done = bj_bench(*shlex.split(line), input="Ana\n")
    assert done.returncode == status, done.stderr
    assert printed in done.stdout + done.stderr


@needs_git
@needs_sandbox
@pytest.mark.parametrize("config", RUN_CONFIGS, ids=["workshop", "betting", "casino"])
def test_a_released_config(write, config):
    commit_all()
    results = load_results(run(write("c.yaml", yaml.safe_dump(config)), workers=1).folder)
    stored = results.as_json()
    for key in config.keys() & {"name", "baseline", "metric", "luck", "tie_margin", "transcripts"}:
        assert stored[key] == config[key]
    for key in config.keys() & {"rules", "limits"}:
        assert config[key].items() <= stored[key].items()
    assert [each.faults for each in results.players] == [0] * len(config["players"])
    assert bool(results.season) == ("history" in config)
    assert bool(results.confirmation) == ("confirm" in config)
    assert len(results.gates) == len(config.get("gates", []))


@needs_sandbox
def test_a_released_grading_config(write):
    grades = grade(write("c.yaml", yaml.safe_dump(GRADING_CONFIGS[0])), workers=1)
    (program,) = grades.programs
    assert (grades.name, grades.seed, program.name) == ("Every key", SEED, "one")
    assert (program.mistakes, program.decks_scored) == ([], 1)


@needs_sandbox
def test_a_released_grading_config_with_a_roster(write):
    (program,) = grade(write("c.yaml", yaml.safe_dump(GRADING_CONFIGS[2])), workers=1).programs
    assert (program.name, program.mistakes, program.decks_scored) == ("solution", [], 1)


@pytest.mark.parametrize(
    ("name", "released"),
    [
        pytest.param(name, released, id=f"{release}-{name}")
        for release, each in SURFACES.items()
        for name, released in each["names"].items()
    ],
)
def test_a_public_name_keeps_its_parameters_and_attributes(name, released):
    now = surface.describe(name)
    assert set(released["attributes"]) <= set(now["attributes"])
    by_position = [each for each in released["parameters"] if each[1] != "KEYWORD_ONLY"]
    assert now["parameters"][: len(by_position)] == by_position
    for parameter in released["parameters"]:
        assert parameter in now["parameters"]
    for parameter in now["parameters"]:
        assert parameter in released["parameters"] or parameter[-1] != "required"
