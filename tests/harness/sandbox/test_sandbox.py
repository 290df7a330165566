"""What the sandbox allows, and what happens where it cannot be had."""

import pytest

from bj_bench.engine import RANKS, InputError
from bj_bench.harness import play
from bj_bench.harness.sandbox import grants
from bj_bench.harness.sandbox.process import SandboxError
from support.runs import (
    CAUTIOUS,
    bj_bench_process,
    needs_kernel,
    needs_posix,
    needs_sandbox,
    tournament,
    with_native_players,
    write_config,
)

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]


@pytest.fixture
def deck(write):
    return write("deck.txt", ";".join(RANKS * 4))


def test_a_player_cannot_import_the_built_in_players(write, deck):
    shown = play(deck, [write("bot.py", "import bj_bench.players.custom")])
    assert "No module named 'bj_bench.players'" in shown.faults[0][1].message


@with_native_players
def test_a_player_may_use_the_engine_libraries_and_threads(write, deck):
    source = """
        import json, sqlite3, threading
        import numpy, scipy.stats
        from bj_bench.engine import Action, View, play_game

        thread = threading.Thread(target=print, args=[numpy.linalg.det(numpy.eye(50))])
        thread.start()
        thread.join()
        print(scipy.stats.norm.cdf(0), len(play_game("2345", print)))

        def decide(view: View) -> Action:
            return Action.STAND
    """
    shown = play(deck, [write("bot.py", source)])
    assert (shown.output, shown.faults) == ("1.0\n0.5 1\n", [])


@needs_kernel
def test_without_landlock_submitted_players_are_refused_and_built_ins_play(write, monkeypatch):
    monkeypatch.setattr("bj_bench.harness.runtime.landlock.abi_version", lambda: 0)
    bot = str(write("bot.py", CAUTIOUS))
    with pytest.raises(SandboxError, match=r"no Landlock.*pip install.*wasm.*--sandbox process"):
        tournament([bot])
    assert tournament(["cautious"]).sandbox == []
    assert tournament([bot], sandbox="process").sandbox == ["process", "rlimits"]


@needs_kernel
def test_a_layer_that_fails_stops_the_run_and_is_not_the_players_fault(write, deck, monkeypatch):
    too_long = "/" + "x" * 5000
    monkeypatch.setattr(grants, "for_modules", lambda hidden: grants.Grants([too_long]))
    with pytest.raises(SandboxError, match="the sandbox could not be set up"):
        play(deck, [write("bot.py", CAUTIOUS)])


@needs_posix
def test_secrets_are_cut_out_of_a_granted_folder(write, tmp_path):
    for name in ("lib/a.so", "lib/contest/notes.txt", "lib/contest/decks/1.txt", "elsewhere/b.so"):
        write(name, "")
    (tmp_path / "lib/shortcut").symlink_to(tmp_path / "lib/contest/decks/1.txt")
    (tmp_path / "lib/b.so").symlink_to(tmp_path / "elsewhere/b.so")
    granted = grants.all_but([tmp_path / "lib"], hidden={tmp_path / "lib/contest/decks"})
    assert {str(path.relative_to(tmp_path)) for path in granted} == {
        "lib/a.so",
        "lib/contest/notes.txt",
        "elsewhere/b.so",
    }


def test_an_entry_named_as_a_standard_module_never_runs_unconfined(write, tmp_path):
    canary = tmp_path / "canary.txt"
    bot = write("selectors.py", f"open({str(canary)!r}, 'w').close()")
    done = bj_bench_process("run", write_config(["cautious", str(bot)]))
    assert "selectors could not start" in done.stdout
    assert not canary.exists()


def test_a_rival_inside_a_players_folder_is_refused(write):
    write("team/player.py", CAUTIOUS)
    with pytest.raises(InputError, match=r"team/rival\.py: the player team could read it"):
        tournament([str(write("team/rival.py", CAUTIOUS)), "./team"])


def test_a_folder_that_holds_the_deck_is_refused(write, deck):
    write("bot/player.py", CAUTIOUS)
    inside = write("bot/deck.txt", deck.read_text())
    with pytest.raises(InputError, match=r"bot/deck\.txt: the player bot could read it"):
        play(inside, ["./bot"])
