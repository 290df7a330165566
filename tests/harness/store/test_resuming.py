"""Nothing is lost when a run is killed, or its disk fills."""

import random
import shlex
import signal
import subprocess
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import run
from bj_bench.harness.workers.pool import Pool
from support.runs import (
    BOTS,
    CAUTIOUS,
    COMMAND,
    ROOT,
    bj_bench,
    needs_posix,
    needs_sandbox,
    write_config,
)

SECRET = {"count": 1000}  # and so a secret seed
CASINO = {"rules": {"preset": "casino", "penetration": 0.03}, "transcripts": 1}


def contents(folder):
    """Every file that holds no clock reading."""
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    timed = ("run.log", "run.sqlite", "report.html")
    return {file.relative_to(folder): file.name in timed or file.read_bytes() for file in files}


def interrupt(config, after_games, **options):
    def progress(done, _):
        if done >= after_games:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(config, progress=progress, workers=1, **options)


@needs_sandbox
@pytest.mark.real_workers
@pytest.mark.long
@pytest.mark.parametrize(("count", "keys", "workers"), [(400, {}, None), (1100, CASINO, 1)])
def test_a_run_killed_at_random_moments_ends_as_an_unbroken_one(write, count, keys, workers):
    talker = write("talker.py", f"print('hello')\n{CAUTIOUS}")
    config = write_config(["random", str(talker), str(BOTS / "raises.py")], count, **keys)
    began = time.monotonic()
    run(config, out="unbroken", workers=workers)
    seconds, rng, kills = time.monotonic() - began, random.Random(1), 0

    for attempt in range(1, 30):
        command = [*COMMAND, "run", config, "--out", "broken", "--resume"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                assert process.wait(rng.uniform(0.2, 0.4 + attempt / 10) * seconds) == 0
                break
            except subprocess.TimeoutExpired:
                process.kill()
                kills += 1
    assert kills
    assert contents("broken") == contents("unbroken")


@pytest.mark.parametrize(
    "keys", [{}, {"rules": "betting"}, CASINO, CASINO | {"metric": "desirability"}]
)
@pytest.mark.long
def test_finished_jobs_are_not_played_again_and_the_options_are_remembered(keys):
    config = write_config(["random", "basic"], decks=SECRET, **keys)
    interrupt(config, after_games=600, decks=640)
    resumed = run(config, resume=True, workers=1)
    assert resumed.folder == Path("runs/config")
    assert (resumed.folder / "run.log").read_text().count("random, decks 1 to ") == 1
    run(config, out="unbroken", seed=resumed.seed, decks=640)
    assert contents(resumed.folder) == contents("unbroken")
    assert run(config, resume=True, out=resumed.folder) == resumed


def test_a_run_killed_while_it_moves_its_files_into_place(monkeypatch):
    config, replace = write_config(["random"], luck="ignore"), Path.replace

    def fail_on_the_last(file, target):
        if Path(target) == Path("out/results.json"):
            raise KeyboardInterrupt
        return replace(file, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_on_the_last)
        with pytest.raises(KeyboardInterrupt):
            run(config, out="out")
    run(config, out="out", resume=True)
    assert contents("out") == contents(run(config).folder)


@needs_sandbox
def test_each_change_is_refused_by_name(write):
    deck, bot = write("deck.txt", "K;9;Q;9;2"), write("bot.py", CAUTIOUS)
    keys = {"decks": {"files": "deck.txt"}, "luck": "ignore"}
    config = write_config(["cautious", "bot.py"], **keys)
    interrupt(config, after_games=1, out="out")

    def refused(what, **options):
        with pytest.raises(
            InputError, match=f"out: cannot be resumed, because of a change to {what}\\. Undo"
        ):
            run(config, out="out", resume=True, **options)

    refused("the seed", seed="another seed, long enough for no warning")
    write_config(["cautious", "bot.py"], **keys, metric="margin")
    refused("the config's metric")
    write_config(["cautious", "bot.py"], **keys)
    write(bot, CAUTIOUS + "\n")
    write(deck, "K;9;Q;9;3")
    refused("the decks; the player 'bot'")
    with pytest.raises(InputError, match=r"already holds an unfinished run; .* --resume or"):
        run(config, out="out")


def test_two_runs_cannot_write_to_one_folder():
    config, attempts = write_config(["cautious"], luck="ignore"), []

    def intrude(_):
        for option in ("--overwrite", "--resume"):
            command = [*COMMAND, "run", config, "--out", "out", option]
            attempts.append(subprocess.run(command, capture_output=True, text=True, timeout=60))

    assert run(config, out="out", started=intrude).players[0].decks == 5
    refusal = (2, "error: out: another run is writing to it\n")
    assert [(each.returncode, each.stderr) for each in attempts] == [refusal] * 2


@needs_posix
@pytest.mark.parametrize("mishap", ["SIGINT", "SIGHUP", "full disk"])
@pytest.mark.long
def test_the_printed_command_finishes_the_run(mishap):
    import resource

    def fill_the_disk():  # no file can grow past 200 KB
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    config = write_config(
        ["cautious", str(ROOT / "configs/charts/casino.csv")], 20_000, luck="ignore"
    )
    limit = fill_the_disk if mishap == "full disk" else None
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "run", config], preexec_fn=limit, **pipes) as process:
        while not limit and process.poll() is None:
            if Path("runs/config/unfinished/transcripts").exists():
                process.send_signal(getattr(signal, mishap))
                break
            time.sleep(0.005)
        said = process.stderr.read()
    assert process.returncode == (2 if limit else 128 + getattr(signal, mishap))
    assert "Traceback" not in said
    printed = shlex.split(said.splitlines()[-1])
    assert printed[: len(COMMAND)] == COMMAND
    assert bj_bench(*printed[len(COMMAND) :]).returncode == 0
    assert contents("runs/config") == contents(run(config, out="unbroken").folder)


def test_the_right_run_is_found_however_its_config_is_spelled(write):
    write("deck.txt", "K;9;Q;9;2")
    for name in ("c.yaml", "c-2.yaml"):
        interrupt(write(name, "{decks: {files: deck.txt}, players: [basic], luck: ignore}"), 1)
    assert run(Path("c.yaml").resolve(), resume=True).folder == Path("runs/c")


def test_a_result_arrives_without_waiting_for_an_earlier_one():
    arrivals, jobs = [], [partial(time.sleep, 1.5), partial(abs, -1)]
    with closing(Pool(2)) as pool:
        list(pool.map([partial(abs, 0)] * 2, lambda _: True))  # so that both workers are up
        results = list(pool.map(jobs, lambda _: True, lambda job, _: arrivals.append(job)))
    assert (arrivals, [job for job, _ in results]) == (jobs[::-1], jobs)


@pytest.fixture
def interrupted():
    """A config, and the checkpoint of its half-played run in `out`."""
    config = write_config(["cautious", "random"], 200, luck="ignore", transcripts=1)
    interrupt(config, after_games=256, out="out")
    return config, Path("out/unfinished/progress.sqlite")


@pytest.mark.long
def test_no_flipped_bit_changes_a_result(interrupted):
    config, store = interrupted
    whole, rng, outcomes = store.read_bytes(), random.Random(1), Counter()
    expected = (run(config, out="unbroken").folder / "decks.csv").read_bytes()
    for attempt, place in enumerate(rng.sample([at for at, byte in enumerate(whole) if byte], 30)):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << rng.randrange(8)
        (folder := Path(f"copy_{attempt}/unfinished")).mkdir(parents=True)
        (folder / store.name).write_bytes(flipped)
        done = bj_bench("run", config, "--out", folder.parent, "--resume")
        if done.returncode:
            assert done.returncode == 2 and "--overwrite" in done.stderr
        else:
            assert (folder.parent / "decks.csv").read_bytes() == expected
        outcomes["playing it again" in done.stderr] += 1
    assert outcomes[True] > 10


def test_a_damaged_store_is_named_and_can_be_overwritten(interrupted):
    config, store = interrupted
    store.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"progress.sqlite: is damaged .* with --overwrite"):
        run(config, out="out", resume=True)
    assert run(config, out="out", overwrite=True).decks["count"] == 200


def test_another_configs_live_run_does_not_block_resuming(write):
    for name in ("c.yaml", "c_big.yaml"):
        write(name, "{decks: {count: 5}, players: [basic], luck: ignore}")
    interrupt("c.yaml", after_games=1)
    resumed = []
    run("c_big.yaml", started=lambda _: resumed.append(run("c.yaml", resume=True).folder))
    assert resumed == [Path("runs/c")]
