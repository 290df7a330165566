"""From nothing to a checked entry: `new`, `check` and the debugger."""

import re
import shlex
from pathlib import Path

import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.harness import check, new_player
from bj_bench.harness.cli.terminal.checkup import print_checkups
from support.runs import CAUTIOUS, COMMAND, ROOT, SEED, bj_bench, bj_bench_process, needs_sandbox

pytestmark = needs_sandbox


@pytest.mark.parametrize("path", ["bot.py", "a folder"])
def test_a_new_player_passes_the_check_that_new_suggests(path):
    suggested = bj_bench("new", path).stdout.splitlines()[-1]
    assert shlex.split(suggested)[: len(COMMAND)] == COMMAND
    done = bj_bench(*shlex.split(suggested)[len(COMMAND) :], "--decks", 30)
    assert (done.returncode, done.stderr) == (0, "")
    for subject in ("ordinary decks", "awkward decks", "start", "time", "memory", "reproducible"):
        assert re.search(rf"^ *ok +{subject} ", done.stdout, re.MULTILINE)
    assert "cautious" in done.stdout
    assert done.stdout.endswith(" passed.\n")


@pytest.mark.parametrize("path", ["mine.py", "mine", "bot.txt"])
def test_new_overwrites_nothing_and_knows_its_languages(write, path):
    write("mine.py", "mine")
    write("mine/notes.txt", "mine")
    with pytest.raises(InputError, match=rf"{path}: (already exists|the name must end in)"):
        new_player(path)
    assert Path("mine.py").read_text() == "mine"


def test_a_failed_check_exits_1_with_the_entrants_traceback(write):
    write("bot.py", "def decide(view):\n    return ['hit', 'stand'][view.total // 8]\n")
    done = bj_bench("check", "bot.py", "--seed", SEED)
    assert done.returncode == 1
    assert 'File "bot.py", line 2, in decide' in done.stdout
    assert "IndexError" in done.stdout
    assert SEED in done.stdout


def test_awkward_decks_find_what_ordinary_ones_miss(write):
    source = "def decide(view):\n    assert view.hand.count('A') < 4\n    return 'hit'"
    checkup = check(write("bot.py", source), decks=20, seed=SEED)
    assert (checkup.player.faults, checkup.passed) == (0, False)
    assert {fault.kind for fault in checkup.awkward.values() if fault} == {"exception"}


@pytest.mark.long
def test_unseeded_chance_fails_and_weakness_does_not(write):
    source = "import os\ndef decide(view): return ['hit', 'stand'][os.urandom(1)[0] % 2]"
    assert check(write("dice.py", source), decks=5).reproducible is False
    weak = check(write("weak.py", "def decide(view): return 'hit'"), decks=50, seed=SEED)
    assert weak.passed and weak.results.comparisons[0].high < 0


def test_the_cost_of_all_mistakes_accounts_for_the_distance_from_perfect():
    checkup = check("threshold", params={"limit": 17}, decks=60, seed=SEED)
    exact = 4.53071 - 4.02665
    assert checkup.distance.low < exact < checkup.distance.high
    assert checkup.cost_of_mistakes == pytest.approx(exact, abs=0.12)
    assert checkup.cost_of_mistakes >= sum(habit.cost for habit in checkup.habits)
    assert checkup.as_json()["distance"]["shortfall"] == checkup.distance.shortfall


@pytest.mark.long
def test_time_and_memory_are_measured_against_a_contests_limits(write):
    bot = write("bot.py", "import time\ntime.sleep(0.2)\nTABLE = bytes(200 * 2**20)\n" + CAUTIOUS)
    usage = check(bot, decks=5).usage
    assert 200 < usage.memory_mb < 300 and usage.start_seconds > 0.1
    config = write("c.yaml", "{decks: {count: 1}, players: [absent.py], limits: {memory_mb: 100}}")
    assert "ran out of memory" in check(bot, config=config).player.fault_reports[0].message


def test_a_check_gives_up_on_a_player_that_keeps_losing_its_process(write, capsys):
    checkup = check(write("bot.py", "import os\ndef decide(view): os._exit(1)"), decks=20)
    assert (checkup.player.faults, checkup.awkward, checkup.passed) == (3, {}, False)
    print_checkups([checkup])
    shown = " ".join(capsys.readouterr().out.split())
    assert "3 faults in the first 3 decks, so the check stopped" in shown
    assert "awkward decks not tried" in shown and "memory not measured" in shown


@pytest.mark.usefixtures("hangs_end_quickly", "unprobed")
def test_a_player_that_hangs_is_told_to_look_for_a_loop_first(write):
    write("bot.py", "def decide(view):\n    while True: pass")
    shown = bj_bench("check", "bot.py", "--deck-seconds", 0.05).stdout
    assert shown.index("endless") < shown.index("--deck-seconds")


@pytest.mark.usefixtures("unprobed")
def test_a_check_gives_each_remedy_once(write):
    write("hoards.py", "TABLE = bytes(2**40)")
    write("doubles.py", "def decide(view): return 'double'")
    done = bj_bench("check", "hoards.py", "doubles.py", "--decks", 2, "--seed", SEED)
    shown = " ".join(done.stdout.split())
    for words in ("use less, or raise", "pass --memory-mb", "play with --rules casino", "line 1"):
        assert shown.count(words) == 1


@pytest.mark.parametrize("source", ["input()", "def decide(view): return 'split'"])
@pytest.mark.usefixtures("unprobed")
def test_a_casino_player_that_finishes_no_shoe_fails_with_no_habits(write, source):
    checkup = check(write("bot.py", source), rules="casino", decks=2, seed=SEED)
    assert (checkup.passed, checkup.habits, checkup.cost_of_mistakes) == (False, [], None)


def test_a_bet_is_tested_under_the_betting_rules_and_otherwise_said_not_to_be(write):
    write("bot.py", "def bet(view):\n    return 7\n" + CAUTIOUS)
    done = bj_bench("check", "bot.py", "--decks", 2)
    assert done.returncode == 0 and re.search("bet +not tested.*--rules betting", done.stdout)
    done = bj_bench("check", "bot.py", "--decks", 12, "--rules", "betting")
    assert done.returncode == 1 and "not tested" not in done.stdout
    assert "10 faults in the first 10 decks, which disqualifies" in done.stdout


def test_a_check_takes_rules_or_a_config_and_keeps_their_limits():
    checkup = check("cautious", rules=Rules(soft_17="hit"), decks=2)
    assert (checkup.results.rules.soft_17, checkup.results.limits.faults) == ("hit", 10)
    with pytest.raises(InputError, match="--rules or --config, not both"):
        check("cautious", rules="betting", config="c.yaml")


def test_a_breakpoint_opens_the_debugger(write):
    source = "def decide(view):\n    if not view.history:\n        breakpoint()\n    return 'stand'"
    arguments = ROOT / "configs/decks/deck_1.txt", "--player", write("bot.py", source), "--debug"
    done = bj_bench_process("play", *arguments, input="p view.cards_left\ncontinue\n")
    assert "(Pdb) 48\n" in done.stdout
    assert done.stdout.endswith("[Game over]\n")
