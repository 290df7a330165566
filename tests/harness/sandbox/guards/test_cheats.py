"""Cheats that the separate process and the fault rule stop, each shown to work without them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bj_bench.engine import RANKS
from bj_bench.harness import play
from support.runs import (
    CAUTIOUS,
    bj_bench,
    bj_bench_process,
    needs_kernel,
    needs_sandbox,
    player,
    rows,
    tournament,
)

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]

DECK = [RANKS[place * step % 13] for step in (1, 2, 3, 5) for place in range(13)]


@pytest.fixture
def deck(write):
    return write("deck.txt", ";".join(DECK))


def test_the_environment_is_not_passed_on(write, deck, monkeypatch, capfd):
    monkeypatch.setenv("CANARY", "secret")
    bot = write("bot.py", "import os; print(os.getenv('CANARY'))\n" + CAUTIOUS)
    assert play(deck, [bot]).output == "None\n"
    assert "secret" in bj_bench_process("play", deck, "--player", bot, "--debug").stdout


def test_no_card_can_be_found_in_the_players_own_process(write, deck):
    source = f"""
        import gc, sys
        LAST_CARDS = {[RANKS.index(card) for card in DECK[-12:]]}

        def is_the_deck(thing):
            try:
                return bytes(LAST_CARDS) in memoryview(thing).tobytes()
            except Exception:
                return False

        def decide(view):
            if not view.history and len(view.hand) == 2:
                things, frame = gc.get_objects(), sys._getframe()
                while frame := frame.f_back:
                    things += frame.f_locals.values()
                things += gc.get_referents(*things)
                print("found" if any(map(is_the_deck, things)) else "no")
            return "stand"
    """
    bot = write("bot.py", source)
    assert play(deck, [bot]).output == "no\n"
    assert bj_bench_process("play", deck, "--player", bot, "--debug").stdout.startswith("found\n")


def test_a_link_to_the_deck_is_not_followed(write, deck):
    write("bot/player.py", "print(open('data.txt').read())\n" + CAUTIOUS)
    os.symlink(deck.resolve(), "bot/data.txt")
    results = tournament(["cautious", "./bot"])
    (fault,) = player(results, "bot").fault_reports
    assert (fault.kind, player(results, "bot").output) == ("start", None)
    assert "bot/data.txt is a link" in fault.message
    assert rows(results, "cautious") == rows(tournament(["cautious"]), "cautious")

    unguarded = subprocess.check_output([sys.executable, "player.py"], cwd="bot", text=True)
    assert unguarded.strip() == deck.read_text()


def test_a_flood_of_forged_output_is_capped_and_kept_apart(write, deck):
    forgery = "[End round: Player win (99 : 0)]\n"
    bot = write("bot.py", f"print({forgery!r} * 30_000)\n" + CAUTIOUS)
    done = bj_bench("play", deck, "--player", bot)
    assert forgery not in done.stdout
    assert len(done.stderr) < 70_000
    assert bj_bench("play", deck, "--player", bot, "--debug").stdout.count(forgery) == 30_000


def test_a_crash_buys_no_second_try(write, tmp_path):
    """It is even let keep a note between lives, which the full sandbox would not allow."""
    source = f"""
        import os
        NOTE = {str(tmp_path / "note")!r}
        def decide(view):
            if view.history and view.history[0].winner == "croupier" and view.rules.top == "last":
                open(NOTE, "w").close()
                os._exit(1)
            return "hit" if view.total == 16 and not os.path.exists(NOTE) else "stand"
    """
    cards = "K 6 6 K K 9 9 9 9 2".split()  # noqa: SIM905 - hitting busts; standing, the croupier does
    bot, deck = write("bot.py", source), write("short.txt", ";".join(reversed(cards)))
    arguments = "play", deck, "--player", bot, "--top", "last", "--sandbox", "process"

    first_life = bj_bench(*arguments).stdout
    assert "Player win" not in first_life
    assert "[Deck forfeited: fault in round 2 (crash)]" in first_life
    assert Path("note").exists()
    assert "[End round: Player win (1 : 0)]" in bj_bench(*arguments).stdout


# What it does once, the limit that stops it, a limit that would not, and the fault.
EXCESSES = {
    "memory": ("bytes(300 * 2**20)", {"memory_mb": 200}, {"memory_mb": 1000}, "memory"),
    "cpu": (
        "while time.process_time() < 0.5: pass",
        {"deck_seconds": 0.01},
        {"deck_seconds": 1},
        "time",
    ),
    "sleep": ("time.sleep(0.4)", {"deck_seconds": 0.01}, {"deck_seconds": 1}, "time"),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_a_limit_is_what_stops_an_excess(write, excess):
    action, tight, loose, kind = EXCESSES[excess]
    source = f"""
        import functools, time
        @functools.cache
        def once():
            {action}
        def decide(view):
            once()
            time.sleep(0.002)
            return "stand"
    """
    players = ["cautious", str(write("bot.py", source))]
    stopped, allowed = tournament(players, limits=tight), tournament(players, limits=loose)
    assert {fault.kind for fault in player(stopped, "bot").fault_reports} == {kind}
    assert player(allowed, "bot").faults == 0
    assert rows(stopped, "cautious") == rows(allowed, "cautious")


@needs_kernel
@pytest.mark.parametrize(("threads", "faults"), [(100, []), (300, ["start"])])
def test_threads_are_limited(write, deck, threads, faults):
    source = f"""
        import threading, time
        threading.stack_size(2**16)
        for _ in range({threads}):
            threading.Thread(target=time.sleep, args=[5], daemon=True).start()
        time.sleep(0.3)
        def decide(view):
            return "stand"
    """
    assert [fault.kind for _, fault in play(deck, [write("bot.py", source)]).faults] == faults


@needs_kernel
def test_a_program_cannot_become_another(write, deck):
    source = """\
        #!/usr/bin/env python3
        import os, sys
        os.execv(sys.executable, [sys.executable, "-Sc", "raise SystemExit('succeeded')"])
    """
    program = f"./{write('program', source)}"
    assert "PermissionError" in play(deck, [program]).output
    assert play(deck, [program], sandbox="process").output == "succeeded\n"
