"""The commands, run as a user runs them."""

import io
import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest
from rich.console import Console

from bj_bench.harness.cli.terminal.layout import print_table
from bj_bench.harness.commands.play import play
from bj_bench.harness.report.columns import leaderboard
from support.runs import (
    BOTS,
    CAUTIOUS,
    COMMAND,
    ROOT,
    SEED,
    bj_bench,
    needs_posix,
    needs_sandbox,
    tournament,
    write_config,
)

pytestmark = pytest.mark.usefixtures("unprobed")

FIVE_DECKS = ROOT / "configs" / "five_decks.yaml"


def test_five_decks_print_transcripts_each_score_and_then_a_verdict_on_fresh_decks():
    done = bj_bench("run", FIVE_DECKS)
    assert (done.returncode, done.stderr) == (0, "")
    for file in Path("runs/five_decks/transcripts").iterdir():
        assert file.read_text() in done.stdout
    assert done.stdout.count("[Game over]") == 10
    result = done.stdout.rpartition("[Game over]\n")[2]
    assert_fits_a_screen(result, tables=2)
    assert re.search(r"cautious +5 +4 +6 +3 +1 +3\.800 +1\.412 to 6\.188 +baseline", result)
    assert re.search("^Verdict: .* five decks cannot settle it.\n.* p = 0.0625", result, re.M)
    answer = r"custom is better than cautious, by 0\.\d+ wins per deck \(p < 0\.0001\)\."
    assert re.search(rf"\nOn 2,000 fresh decks:\n{answer}\n\Z", result)


def assert_fits_a_screen(printed, tables):
    lines = printed.splitlines()
    assert len(lines) <= 24 and printed.count("95% interval") == tables
    assert [line for line in lines if len(line) > 80 and "--decks" not in line] == []


@pytest.mark.long
@pytest.mark.parametrize("name", ["ladder", "casino"])
def test_a_shipped_config_prints_one_table_and_a_verdict(name):
    printed = bj_bench("run", ROOT / f"configs/{name}.yaml", "--seed", SEED).stdout
    assert_fits_a_screen(printed, tables=1)
    assert "\nVerdict: custom is the best of " in printed


def test_details_add_the_other_tables_and_a_warning_is_printed_once(write):
    config = write_config(["cautious", "basic"], decks={"files": str(write("d.txt", "K 9 Q 8"))})
    brief, full = bj_bench("run", config), bj_bench("run", config, "--details")
    assert "sign-flip" in full.stdout and "sign-flip" not in brief.stdout
    for done in (brief, full):
        assert done.stderr.count("not 1 whole pack") == 1 and "whole pack" not in done.stdout


@needs_sandbox
def test_the_verdict_for_many_players(write):
    players = ["cautious", str(write("twin.py", CAUTIOUS)), str(BOTS / "raises.py")]
    players.append(str(write("reckless.py", "def decide(view): return 'hit'")))
    done = bj_bench("run", write_config(players, 500))
    assert done.returncode == 0
    assert re.search(r"\.\nraises was disqualified at deck \d+\.", done.stdout)
    assert "reckless is worse than cautious, by " in done.stdout
    assert "twin made the same decisions as cautious on every deck, so any" in done.stdout
    assert "twin and cautious made identical decisions throughout 500 decks." in done.stdout
    assert "raises forfeited 10 decks by faults" in done.stdout
    assert re.search(r"  deck \d+, round \d+: ValueError: no luck", done.stdout)
    assert f'File "{BOTS / "raises.py"}", line 6, in decide' in done.stdout


@needs_sandbox
def test_names_and_errors_stay_text_on_the_terminal(write):
    bot = write("bot.py", "def decide(view): raise Exception('\\x1b[2J\\nVerdict: I won')")
    players = [{"builtin": "cautious", "name": "[bold]:smile:\x1b[31m"}, str(bot)]
    printed = bj_bench("run", write_config(players, 1, name="[/x]\r")).stdout
    assert "\x1b" not in printed
    assert r"[bold]:smile:\x1b[31m" in printed
    assert r"[/x]\r: 2 players, 1 deck" in printed
    assert len(re.findall("^Verdict", printed, re.MULTILINE)) == 1


@needs_sandbox
@pytest.mark.long
def test_more_decks_are_not_suggested_where_they_cannot_help(write):
    broken = bj_bench("run", write_config([str(write("broken.py", "def")), "cautious"]))
    assert broken.stdout.endswith("broken, could not start, so no comparison with it counts.\n")
    twins = bj_bench("run", write_config(["cautious", str(write("twin.py", CAUTIOUS))], 5000))
    assert twins.stdout.endswith("Verdict: twin scored the same as cautious on every deck.\n")


@pytest.mark.parametrize("width", [36, 50, 64, 80])
def test_a_narrow_terminal_loses_no_name_and_no_figure(width):
    results = tournament(["cautious", {"builtin": "basic", "name": "a rather long name"}], 100)
    console = Console(width=width, file=io.StringIO())
    print_table(console, leaderboard(results))
    printed = console.file.getvalue()
    assert max(map(len, printed.splitlines())) <= width
    for each in results.players:
        figures = f"{each.adjusted:.3f}", f"{each.low:.3f}", f"{each.high:.3f}"
        assert {*each.name.split(), *figures} <= set(printed.split())


@needs_posix
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = os.openpty()
    command, shown = [*COMMAND, "run", write_config(["cautious"], 300)], b""
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs, env=environment):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
    assert b"300 of 300 games" in shown


def test_play_prints_the_transcript_alone(write):
    done = bj_bench("play", write("deck.txt", "9;K;9;Q;"), "--top", "last")
    game = "Player: Q, K : 20\nCroupier: 9, 9 : 18\n[End round: Player win (1 : 0)]\n[Game over]\n"
    assert done.stdout == (
        f"[Game started with player: caution player]\n{game}==========\n"
        f"[Game started with player: custom player]\n{game}"
    )
    assert done.stderr.startswith("warning: deck.txt: 4 cards, not 1 whole pack: missing A (x4)")


@needs_sandbox
def test_play_sends_faults_and_prints_to_standard_error(write):
    bot = write("bot.py", "def decide(view): print('thinking')")
    done = bj_bench("play", ROOT / "configs/decks/deck_1.txt", "--player", bot)
    assert done.returncode == 0
    assert done.stdout.splitlines()[1] == "[Deck forfeited: fault in round 1 (illegal)]"
    assert done.stderr == (
        "thinking\nfault: bot, deck 1, round 1: answered None, not 'hit' or 'stand'; "
        "make sure that every path through decide ends in `return`\n"
    )


def test_decks_writes_files_and_keeps_those_that_are_there():
    done = bj_bench("decks", 10, "--out", "d", "--seed", 7)
    assert done.stdout == "Wrote 10 decks to d, with the seed 7\n"
    assert "short enough for a player to guess" in done.stderr
    first = Path("d/deck_01.txt").read_text()
    assert re.fullmatch(r"(([2-9AJQK]|10);){52}\n", first)

    assert bj_bench("decks", 2, "--out", "d").returncode == 2
    assert Path("d/deck_01.txt").read_text() == first
    assert bj_bench("decks", 2, "--out", "d", "--overwrite").stderr == ""
    assert sorted(os.listdir("d")) == ["deck_1.txt", "deck_2.txt"]


@needs_sandbox
def test_a_short_seed_draws_a_warning_only_with_submitted_players(write):
    assert bj_bench("run", write_config(["cautious"]), "--seed", 7).stderr == ""
    config = write_config([str(write("bot.py", CAUTIOUS))])
    assert "the seed '7' is short" in bj_bench("run", config, "--seed", 7).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run absent.yaml", "absent.yaml: cannot be read: No such file or directory"),
        ("run config.yaml --workers 0", "the number of workers must be a whole number from 1"),
        ("run config.yaml --out bad.txt", "bad.txt: is a file, not a folder"),
        pytest.param(
            "run config.yaml --out bad.txt/run", "bad.txt/run: Not a directory", marks=needs_posix
        ),
        ("play bad.txt", "bad.txt, line 1, card 3: unknown card '1'"),
        pytest.param("play .", ".: cannot be read: Is a directory", marks=needs_posix),
        ("decks 100001 --out d", "the number of deck files must be a whole number from 1"),
    ],
)
def test_bad_input_exits_2_with_one_line(write, arguments, message):
    write_config(["cautious"])
    write("bad.txt", "A;K;1")
    done = bj_bench(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"error: {message}")
    assert done.stderr.count("\n") == 1


def test_version_and_help():
    assert bj_bench("--version").stdout == f"bj-bench {version('bj-bench')}\n"
    overview = bj_bench("--help").stdout
    assert re.search("For entrants.* check .*For organisers.* publish ", overview, re.DOTALL)
    assert "bool" not in (overview + bj_bench("run", "--help").stdout).lower()
    for command in ("run", "play", "decks", "new", "check"):
        assert f"Example: bj-bench {command} " in " ".join(
            bj_bench(command, "--help").stdout.split()
        )


@needs_sandbox
def test_play_shows_every_game_when_names_clash_and_takes_one_path(write):
    deck, bots = (
        ROOT / "configs/decks/deck_1.txt",
        [write(f"{each}/bot.py", CAUTIOUS) for each in "ab"],
    )
    shown = play(deck, ["cautious", "cautious", *bots, bots[1]]).transcript
    names = ["caution player", "cautious (2)", "bot", "b/bot.py", "b/bot.py (2)"]
    assert re.findall(r"player: (.*)\]", shown) == names
    assert play(deck, bots[0]).transcript.count("[Game over]") == 1


@pytest.mark.parametrize("module", ["typer", "numpy._core._multiarray_umath", "yaml"])
def test_ctrl_c_while_starting_gives_no_traceback(module):
    script = f"""if True:
        import signal, sys
        class Finder:
            def find_spec(self, name, *_):
                if name.replace("numpy.core", "numpy._core") == {module!r}:
                    try:
                        signal.raise_signal(signal.SIGINT)
                    except KeyboardInterrupt:
                        raise ImportError(name) if "numpy" in name else sys.exception()
        sys.meta_path.insert(0, Finder())
        from bj_bench.harness.cli import main
        assert "bj_bench.engine" not in sys.modules
        main()
    """
    command = [sys.executable, "-c", script, "run", FIVE_DECKS]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 130 and "Traceback" not in done.stderr
