"""The fault rule: a fault costs its own deck, and nothing else."""

import sys

import pytest

from bj_bench.engine.decks.shuffle import shuffled_decks
from support.referee import referee
from support.runs import (
    BOTS,
    CAUTIOUS,
    SEED,
    UNDER_WINE,
    in_each_sandbox,
    needs_kernel,
    needs_sandbox,
    player,
    rows,
    tournament,
    transcripts,
)

pytestmark = needs_sandbox

DECKS = 30

# A bot, and its fault's kind, message and a part of its traceback.
MISBEHAVIOUR = {
    "raises": ("exception", "ValueError: no luck", 'raise ValueError("no luck")'),
    "calls_exit": ("exception", "SystemExit: 3", "sys.exit(3)"),
    "dies": ("crash", "exited with status 0", ""),
    "segfaults": ("crash", "died of signal 11", 'segfaults.py", line 8 in decide'),
    "spins": ("time", "took too long over one decision", 'spins.py", line'),
    "sleeps": ("time", "took too long over one decision", 'sleeps.py", line 8 in decide'),
    "answers_nonsense": ("illegal", "answered 'double', not 'hit' or 'stand'", ""),
    "answers_a_list": ("illegal", "answered an object of type list", ""),
    "hoards": (
        "memory",
        "ran out of memory (limits.memory_mb is 1024); use less, or raise that limit",
        "bytes(2**31)",
    ),
    "closes_its_channel": ("illegal", "tampered with its channel", ""),
    "forges_a_reply": ("illegal", "tampered with its channel", ""),
}
# What shows differently in the other sandboxes.
DIFFERENCES = {
    "wasm": {
        "segfaults": ("crash", "exited with status 134", "wasm trap"),
        # The channel is outside the guest.
        "closes_its_channel": ("time", "took too long over one decision", "line 10 in decide"),
        "forges_a_reply": ("exception", "AttributeError", "frame.f_locals"),
    },
    "process": {"segfaults": ("crash", "exited with status 3", 'segfaults.py", line 8 in decide')},
}
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere it is part of `full`")


def kings_and_queens(count):
    """The deck and round in which the cautious player first holds a king and a queen."""
    decks, found = shuffled_decks(SEED, range(count)), {}
    for index in range(count):
        _, decisions = referee(decks.ranks(index), lambda known: known["total"] < 12)
        for known in decisions:
            if known["hand"] == ("K", "Q"):
                found.setdefault(index + 1, len(known["history"]) + 1)
    assert 0 < len(found) < count
    return found


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """The cautious player's rows when no one else takes part."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("alone"))
        return rows(tournament(["cautious"], DECKS), "cautious")


def test_every_bot_is_in_the_table():
    assert {file.stem for file in BOTS.glob("*.py")} == set(MISBEHAVIOUR)


@pytest.mark.parametrize("bot", MISBEHAVIOUR)
@pytest.mark.parametrize(
    "sandbox",
    [
        pytest.param("full", marks=needs_kernel),
        pytest.param("wasm", marks=pytest.mark.wasm),
        pytest.param("process", marks=on_windows),
    ],
)
@pytest.mark.usefixtures("hangs_end_quickly")
@pytest.mark.long
def test_a_fault_forfeits_its_deck_and_harms_no_other_result(bot, sandbox, alone, write):
    if (bot, sandbox) == ("hoards", "process") and UNDER_WINE:
        pytest.skip("Wine does not enforce a job's memory limit")
    kind, message, in_traceback = (MISBEHAVIOUR | DIFFERENCES.get(sandbox, {}))[bot]
    players = [str(BOTS / f"{bot}.py"), "cautious", str(write("rival.py", CAUTIOUS))]
    results = tournament(players, DECKS, sandbox=sandbox, limits={"deck_seconds": 0.1})
    expected, faults = kings_and_queens(DECKS), player(results, bot).fault_reports

    assert [(fault.deck, fault.round) for fault in faults] == list(expected.items())
    for fault in faults:
        assert fault.kind == kind
        assert fault.message.startswith(message)
        assert in_traceback in fault.traceback
        assert "runtime" not in fault.traceback
        assert "bj-bench-" not in fault.traceback
    assert rows(results, "cautious") == rows(results, "rival") == alone
    for deck, (row, honest) in enumerate(zip(rows(results, bot), alone, strict=True), start=1):
        if deck in expected:
            assert (row["wins"], row["played"], row["fault"]) == ("0", "0", kind)
        else:
            assert row == honest


@pytest.mark.usefixtures("unprobed")
def test_a_forfeited_transcript_stops_at_the_last_whole_round():
    deck, in_round = next(iter(kings_and_queens(DECKS).items()))
    results = tournament([str(BOTS / "raises.py")], DECKS)
    lines = transcripts(results)[f"deck_{deck:02}.txt"].decode().splitlines()
    assert lines[-2:] == [f"[Deck forfeited: fault in round {in_round} (exception)]", "[Game over]"]
    assert len(lines) == 3 * (in_round - 1) + 3


@pytest.mark.usefixtures("unprobed")
def test_an_endless_recursion_shows_both_ends_of_its_traceback(write):
    source = "def value(n): return max(value(each) for each in [n])\ndef decide(view): value(1)"
    (fault,) = tournament([str(write("bot.py", source))], 1).players[0].fault_reports
    assert fault.traceback.splitlines()[1] == '  File "bot.py", line 2, in decide'
    assert " more calls]" in fault.traceback and "RecursionError" in fault.traceback


@pytest.mark.usefixtures("unprobed")
def test_under_margin_a_forfeit_is_a_loss_for_every_four_cards():
    results = tournament([str(BOTS / "raises.py")], DECKS, metric="margin")
    forfeited = [row["played"] for row in rows(results, "raises") if row["fault"]]
    assert forfeited == ["-13"] * len(kings_and_queens(DECKS))


@pytest.mark.real_workers
@pytest.mark.long
def test_faults_disqualify_in_deck_order_across_batches():
    fault_decks = list(kings_and_queens(600))[:12]
    assert fault_decks[-1] > 128  # in a later batch than the first
    results = tournament([str(BOTS / "raises.py")], 600, workers=2, limits={"faults": 12})
    marks = [row["fault"] for row in rows(results, "raises")]
    assert [deck for deck, mark in enumerate(marks, 1) if mark == "exception"] == fault_decks
    assert marks.index("disqualified") == fault_decks[-1]
    assert set(marks[fault_decks[-1] :]) == {"disqualified"}
    assert (results.players[0].faults, results.players[0].flags) == (12, ["disqualified"])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def decide(view)\n", "SyntaxError: expected ':'"),
        ("import absent", "ModuleNotFoundError: No module named 'absent'"),
        ("class Player: ...", "neither a function decide nor a class Player with that method"),
        ("raise KeyboardInterrupt", "could not start: KeyboardInterrupt"),
        ("import helper", "a player of several files must be submitted as a folder"),
        ("import os; os._exit(1)", "exited with status 1"),
        ("while True: pass", "took more than 0.5 s (limits.start_seconds)"),
    ],
)
@pytest.mark.usefixtures("unprobed")
@in_each_sandbox
def test_a_player_that_cannot_start_is_ranked_last(write, sandbox, alone, source, message):
    write("helper.py", "")
    players = [str(write("broken.py", source)), "cautious"]
    results = tournament(players, DECKS, sandbox=sandbox, limits={"start_seconds": 0.5})
    (fault,) = results.players[-1].fault_reports
    assert (results.players[-1].name, results.players[-1].played) == ("broken", 0)
    assert (fault.deck, fault.kind) == (1, "start")
    assert message in fault.message
    assert rows(results, "cautious") == alone


@pytest.mark.usefixtures("unprobed")
@in_each_sandbox
def test_printing_is_harmless_and_capped(write, sandbox, alone, capfd):
    source = """
        import sys
        def decide(view):
            print("stand\\x1b[2J" * 500)
            print("hit", file=sys.stderr)
            return "hit" if view.total < 12 else "stand"
    """
    results = tournament([str(write("noisy.py", source))], DECKS, sandbox=sandbox)
    printed = (results.folder / results.players[0].output).read_text()
    assert rows(results, "noisy") == alone
    assert printed.startswith(r"stand\x1b[2J") and printed.endswith("[the rest was not kept]\n")
    assert len(printed) < 100_000
    assert capfd.readouterr() == ("", "")


@in_each_sandbox
def test_a_player_that_is_slow_on_every_deck_runs_out_of_time(write, sandbox):
    source = """
        import time
        def decide(view):
            until = time.process_time() + 0.03
            while time.process_time() < until:
                pass
            return "stand"
    """
    results = tournament(
        [str(write("slow.py", source))], sandbox=sandbox, limits={"deck_seconds": 0.02}
    )
    assert [row["fault"] for row in rows(results, "slow")] == ["time"] * 5
    assert "limits.deck_seconds" in results.players[0].fault_reports[0].message


@pytest.mark.parametrize("lockstep", [True, False])
@pytest.mark.usefixtures("unprobed")
@in_each_sandbox
def test_short_sleeps_add_up_and_a_spent_pool_ends_the_batch(write, sandbox, lockstep):
    bot = write("naps.py", "import time\ndef decide(view): return time.sleep(0.01) or 'stand'")
    results = tournament(
        [str(bot)], DECKS, sandbox=sandbox, limits={"deck_seconds": 0.01}, lockstep=lockstep
    )
    assert results.players[0].flags == ["disqualified"]
    assert {fault.kind for fault in results.players[0].fault_reports} == {"time"}


def test_a_memory_error_that_does_not_recur_still_costs_a_deck(write):
    source = """
        import itertools
        calls = itertools.count()
        def decide(view):
            if next(calls) == 100:
                raise MemoryError
            return "stand"
    """
    faults = tournament([str(write("once.py", source))], 12).players[0].fault_reports
    assert faults[0].kind == "memory"


@pytest.mark.usefixtures("unprobed")
@in_each_sandbox
def test_time_is_pooled_over_the_batch(write, sandbox):
    source = """
        import functools, time
        @functools.cache
        def warm_up():
            time.sleep(0.5)
        def decide(view):
            warm_up()
            return "stand"
    """
    results = tournament(
        [str(write("lazy.py", source))], DECKS, sandbox=sandbox, limits={"deck_seconds": 0.1}
    )
    assert results.players[0].faults == 0


@in_each_sandbox
def test_games_that_only_together_pass_the_memory_limit_are_no_fault(write, sandbox, alone):
    source = """
        class Player:
            def __init__(self):
                self.table = bytes(100 * 2**20)
            def decide(self, view):
                return "hit" if view.total < 12 else "stand"
    """
    assert (
        rows(tournament([str(write("large.py", source))], DECKS, sandbox=sandbox), "large") == alone
    )


@pytest.mark.usefixtures("unprobed")
@in_each_sandbox
def test_a_crash_leaves_other_games_their_memory_and_random_numbers(write, sandbox):
    source = """
        import os
        class Player:
            def __init__(self, fragile):
                self.fragile, self.decisions = fragile, 0
            def decide(self, view):
                self.decisions += 1
                if self.fragile and self.decisions > 4 and view.up_card == "A" and view.soft:
                    os._exit(1)
                limit = 11 + self.decisions % 3 + view.rng.randrange(4)
                return "hit" if view.total < limit else "stand"
    """
    entry = {"path": str(write("moody.py", source))}
    sound = rows(
        tournament([entry | {"params": {"fragile": False}}], 100, sandbox=sandbox), "moody"
    )
    fragile = rows(
        tournament([entry | {"params": {"fragile": True}}], 100, sandbox=sandbox), "moody"
    )
    survivors = [row for row in fragile if not row["fault"]]
    assert 0 < len(survivors) < 100
    assert survivors == [sound[int(row["deck"]) - 1] for row in survivors]
