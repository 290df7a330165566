import json
from pathlib import Path

import pytest

from bj_bench.engine import RANKS, InputError, Rules
from bj_bench.harness.config.tournament import Overrides, load_plan
from bj_bench.harness.core.document import Document, read_params
from bj_bench.harness.core.limits import Limits
from support.runs import CAUTIOUS, with_slashes

GOOD = "decks: {count: 5}\nplayers: [cautious]\n"
DECKS = "decks: {count: 5}\n"
PLAYERS = "players: [cautious]\n"


@pytest.fixture
def load(write, tmp_path_factory):
    write("bots/a.py", CAUTIOUS)
    write("bots/b/player.py", CAUTIOUS)
    write("bots/README.md", "")

    def load(text, name="c.yaml", count=None, seed=None):
        scratch = tmp_path_factory.mktemp("scratch")
        return load_plan(Document(write(name, text)), scratch, Overrides(count, seed))

    return load


def test_the_defaults(load):
    plan = load(DECKS + "players: [custom, cautious]\nlimits:\n")
    assert (plan.name, plan.baseline, plan.metric.name) == ("c", "custom", "wins")
    assert (plan.rules, plan.limits) == (Rules(), Limits(1, 10, 1024, 10))


def test_every_key(load):
    plan = load("""
        name: 2026
        rules: {preset: workshop, top: last, soft_17: hit, out_of_cards: void}
        decks: {count: 1_000, seed: 0123, packs: 2}
        players:
          - {builtin: cautious, name: no}
          - &entry
            path: bots/a.py
            lockstep: true
            params: {limit: 15, rate: 1e-3, chart: {12: yes}, day: 2026-12-25, word: "15"}
          - {<<: *entry, name: again}
        baseline: a
        metric: margin
        luck: ignore
        transcripts: all
        lockstep: false
        limits: {deck_seconds: 0.5, start_seconds: 2, memory_mb: 256, faults: 3}
    """)
    assert (plan.name, plan.seed, plan.baseline) == ("2026", "0123", "a")
    assert (len(plan.decks), plan.decks.longest, plan.transcripts) == (1000, 104, 1000)
    assert plan.rules == Rules(top="last", soft_17="hit", out_of_cards="void")
    assert plan.limits == Limits(0.5, 2, 256, 3, fault_rate=0)
    assert [(each.name, each.lockstep) for each in plan.entrants] == [
        ("no", False),
        ("a", True),
        ("again", True),
    ]
    params = {"limit": 15, "rate": 0.001, "chart": {12: True}, "day": "2026-12-25", "word": "15"}
    assert plan.entrants[1].params == plan.entrants[2].params == params


@pytest.mark.parametrize("files", ["[../decks/*.txt]", "../decks", r"['..\decks\*.txt']"])
def test_paths_are_relative_to_the_config_and_in_natural_order(load, write, files):
    for number in (10, 2):
        write(f"decks/deck{number}.txt", ";".join(RANKS * 4))
    plan = load(f"decks: {{files: {files}}}\nplayers: [../bots/*]", name="configs/c.yaml")
    assert [path.name for path in plan.decks.paths] == ["deck2.txt", "deck10.txt"]
    assert [each.name for each in plan.entrants] == ["a", "b"]


def test_arguments_override_the_config(load):
    plan = load("decks: {files: [absent.txt], seed: a}\n" + PLAYERS, count=7, seed=0)
    assert (len(plan.decks), plan.seed) == (7, "0")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows(load, encoding):
    assert load(f"name: Jesień\n{GOOD}".replace("\n", "\r\n").encode(encoding)).name == "Jesień"


def test_a_config_pasted_with_no_break_spaces(load):
    assert len(load(f"decks:\n  count: 7\n{PLAYERS}".replace(" ", "\u00a0")).decks) == 7


def test_odd_decks_draw_a_warning(load, write):
    write("one.txt", ";".join(RANKS * 4)[2:])
    warnings = " ".join(load("decks: {files: [one.txt, one.txt]}\n" + PLAYERS).warnings())
    assert "one.txt: 51 cards, not 1 whole pack: missing A" in warnings
    assert "one.txt: the same deck as one.txt" in warnings


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)

BAD = [
    ("", "c.yaml: is empty"),
    ("- a\n- b", "line 1: expected `key: value` pairs"),
    (DECKS, "line 1: `players` is missing"),
    (DECKS + "players: []", "line 2: `players` is empty"),
    (DECKS + "players: cautious", "line 2: players: must be a list, not 'cautious'"),
    (GOOD + "basline: x", "line 3: unknown key 'basline'; the nearest known key is 'baseline'"),
    (GOOD + "limits:\n  memory: 1", "line 4: unknown key 'memory'; the nearest known key is 'mem"),
    (GOOD + "rules:\n  soft17: hit", "line 4: unknown key 'soft17'; the nearest known key is 'sof"),
    (GOOD + DECKS, "line 3: the key 'decks' is repeated (it is on line 1 too)"),
    (
        GOOD + "rules: poker",
        "line 3: rules: preset must be 'workshop', 'betting' or 'casino', not 'poker'",
    ),
    (GOOD + "rules:\n  top: end", "line 4: rules: top must be 'first' or 'last', not 'end'"),
    (GOOD + "metric: money", "line 3: under the workshop rules, the metric is 'wins' or 'margin'"),
    (GOOD + "transcripts: -1", "line 3: transcripts: must be 'all', 'none' or a number"),
    (GOOD + "lockstep: maybe", "line 3: lockstep: must be true or false, not 'maybe'"),
    (GOOD + "baseline: caution", "line 3: the baseline 'caution' is not a player; the nearest"),
    (GOOD + "limits: {deck_seconds: 0}", "line 3: limits.deck_seconds: must be greater than 0"),
    (GOOD + "limits: {deck_seconds: nan}", "line 3: limits.deck_seconds: must be a finite"),
    (PLAYERS + "decks:\n  count: many", "line 3: decks.count: must be a whole number, not 'many'"),
    (PLAYERS + "decks: {count: 0}", "line 2: decks.count: must be greater than or equal to 1"),
    (PLAYERS + "decks: {count: 1, packs: 193}", "line 2: decks.packs: must be less than or equal"),
    (PLAYERS + "decks: {seed: 1}", "line 2: decks: give either `files` or `count`"),
    (
        PLAYERS + "decks: {files: a, packs: 2}",
        "line 2: decks: `packs` applies only to generated decks",
    ),
    (PLAYERS + "decks:\n  files:\n    - x/*.txt", "line 4: no deck file found at x/*.txt"),
    (PLAYERS + "decks: {files: [*.txt]}", "put quotes around a value that begins with *"),
    (DECKS + "players:\n- cautious\n- custm", "line 4: no built-in player is called 'custm'; did"),
    (DECKS + "players:\n- path: absent.py", "line 3: no player found at absent.py"),
    (DECKS + "players:\n- path: bots/README.md", "line 3: bots/README.md is not a .py file"),
    (
        DECKS + "players:\n- name: x",
        "line 3: players: a player needs `builtin`, `path`, `command` or `submissions`",
    ),
    (DECKS + "players:\n- cautious\n- cautious", "line 4: two players are called 'cautious'"),
    (DECKS + "players:\n- {path: bots/*, name: x}", "line 3: 2 players match this path"),
    (DECKS + "players:\n- {builtin: cautious, params: {a: 1}}", "line 3: the params do not suit"),
    (DECKS + "players:\n- {path: a.py, params: {a: .inf}}", "line 3: '.inf' is not a finite"),
    (DECKS + "players:\n\t- cautious", "line 3, column 1: not valid YAML: it has a tab"),
    (DECKS + "players: [cautious", "line 2, column 19: not valid YAML"),
    (GOOD + "name: \x07", "line 3: not valid YAML: it holds a control character"),
    (GOOD + "name: !!python/name:os.system", "line 3: the tag 'python/name:os.system' is not"),
    (GOOD + "name: &a [*a]", "line 3: more than 100,000 values, or nested more than 20 deep"),
    (f"a: &a {'x' * 500_000}\nb: [{'*a, ' * 3000}]", "line 1: its aliases repeat more than 4 MB"),
    (
        DECKS
        + "players:\n- "
        + json.dumps(
            {"path": "bots/a.py", "params": {"a": "x" * 10**5}, "sweep": {"b": [*range(200)]}}
        ),
        "line 3: all the players' params pass the limit of 16 MB",
    ),
    (BOMB, "more than 100,000 values"),
    ("[" * 5000, "nested more than 20 deep"),
    (GOOD.encode() + b"name: Jesie\xf1", "line 3: not UTF-8 text"),
]


@pytest.mark.parametrize(("text", "message"), BAD, ids=[message for _, message in BAD])
def test_a_bad_config_is_refused_with_its_file_place_and_cause(load, text, message):
    with pytest.raises(InputError, match=r"^c\.yaml") as refusal:
        load(text)
    assert message in with_slashes(refusal.value)


def test_a_missing_config(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml: cannot be read"):
        load_plan(Document(Path("absent.yaml")), tmp_path, Overrides())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("012", 12),
        ("-08", -8),
        ("0", 0),
        ("0x1f", 31),
        ("'012'", "012"),
        ("3:2", "3:2"),
        ("1:30.5", "1:30.5"),
    ],
)
def test_params_are_read_as_a_person_means_them(load, text, value):
    entry = f"- path: bots/a.py\n  params:\n    a: {text}\n  sweep:\n    b:\n    - {text}"
    assert load(f"{DECKS}players:\n{entry}").entrants[0].params == {"a": value, "b": value}
    assert read_params([f"a={text}"]) == {"a": value}


@pytest.mark.parametrize(
    ("limits", "rate"), [("{}", 0.02), ("{faults: 10}", 0), ("{faults: 3, fault_rate: 0.1}", 0.1)]
)
def test_the_fault_rate_is_zero_by_default_only_beside_a_count(load, limits, rate):
    assert load(f"{GOOD}limits: {limits}").limits.fault_rate == rate


def test_a_new_entry_takes_no_name_from_a_module(load, write):
    gated = (
        DECKS + "players: [cautious, bots/*]\nbaseline: a\ngates: [{player: bots/a.py, beats: b}]"
    )
    write("bots/a.csv", "")
    plan = load(gated)
    names = {each.name: each.source for each in plan.entrants}
    assert (names["a"], names["bots/a.csv"]) == ("bots/a.py", "bots/a.csv")
    assert (plan.baseline, plan.gates[0].player) == ("a", "a")
    assert plan.warnings() == ["bots/a.csv goes by its path, as bots/a.py has the name 'a'"]
