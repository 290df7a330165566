"""Timing the whole `bj-bench run` command, with all its children."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

# This player hits for longer when few tens are left.
_COUNTS = """
def decide(view):
    unseen = view.unseen
    tens = (unseen["10"] + unseen["J"] + unseen["Q"] + unseen["K"]) / view.cards_left
    limit = 18 if view.soft else 14 if view.up_value > 6 and tens < 0.25 else 12
    return "hit" if view.total < limit else "stand"
"""
# This player adds up the Hi-Lo count of the whole history, anew at each decision.
_RECALLS = """
HI_LO = dict.fromkeys(["10", *"JQKA"], -1) | dict.fromkeys("789", 0) | dict.fromkeys("23456", 1)

class Player:
    def decide(self, view):
        count = 0
        for played in view.history:
            for card in played.player + played.croupier:
                count += HI_LO[card]
        return "hit" if view.total < (14 if count < -2 else 12) else "stand"
"""
_SPLITS = """
def decide(view):
    total, up, actions = view.total, view.up_value, view.actions
    if "split" in actions and (view.soft or total == 16 or (up < 7 and total not in (8, 10, 20))):
        return "split"
    if "double" in actions and not view.soft and 9 <= total <= 11 and up < total:
        return "double"
    return "hit" if total < (18 if view.soft else 17 if up > 6 else 12) else "stand"
"""
# This player decides as `_SPLITS` does, and bets and insures by the Hi-Lo true count.
_BETS = f"""{_SPLITS}
def true_count(view):
    unseen = view.unseen
    high = sum(unseen[rank] for rank in ("10", "J", "Q", "K", "A"))
    return 52 * (high - sum(unseen[rank] for rank in "23456")) / view.cards_left

def bet(view):
    return 5 * max(1, min(8, 2 * int(true_count(view) - 1)))

def insure(view):
    return true_count(view) >= 3
"""
_SYSTEM = """
tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}
ramp: {2: 2, 3: 4, 4: 6, 5: 8}
insure: 3
indices:
  hard 16 v 10: stand from 0
  hard 15 v 10: stand from 4
  hard 13 v 2: stand from -1
  hard 12 v 2: stand from 3
  hard 12 v 3: stand from 2
  hard 11 v A: double from 1
  pair 10 v 5: split from 5
"""
PLAYERS = {
    "system.yaml": _SYSTEM,
    "splits.py": _SPLITS,
    "bets.py": _BETS,
    "counts.py": _COUNTS,
    "recalls.py": _RECALLS,
    # These hit below 12.
    "decide.py": 'def decide(view):\n    return "hit" if view.total < 12 else "stand"\n',
    "batch.py": "def decide_batch(views):\n    return views.total < 12\n",
    "chart.csv": "hand,2,3,4,5,6,7,8,9,10,A\n"
    + f"hard 4-11{',H' * 10}\nhard 12+{',S' * 10}\nsoft 12+{',S' * 10}\n",
}

_SECONDS_BETWEEN_LOOKS = 0.1


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the peak resident memory of all the processes together; 0 if not watched
    rounds: int

    @property
    def speed(self) -> float:
        return self.rounds / self.cpu


def run(folder: Path, players: list[Any], decks: int, workers: int, **keys: Any) -> Cost:
    options = {name: keys.pop(name) for name in ("sandbox", "watch_memory") if name in keys}
    for name, source in PLAYERS.items():
        (folder / name).write_text(source)
    config = {"decks": {"count": decks}, "players": players, "luck": "ignore"} | keys
    (folder / "config.yaml").write_text(json.dumps(config))
    return run_config(folder / "config.yaml", folder / "out", workers, **options)


def run_config(
    config: Path,
    out: Path,
    workers: int | None = None,
    *,
    sandbox: str = "full",
    watch_memory: bool = False,
) -> Cost:
    command = [sys.executable, "-m", "bj_bench.harness", "run", config]
    command += ["--workers", str(workers)] if workers else []
    command += ["--sandbox", sandbox, "--out", out, "--overwrite"]
    before, began, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as child:
        while watch_memory and child.poll() is None:
            with suppress(psutil.Error):
                family = (child, *child.children(recursive=True))
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)

    players = json.loads((out / "results.json").read_text())["players"]
    if child.returncode or any(player["faults"] for player in players):
        raise SystemExit(f"the run of {config} failed")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(cpu, wall, peak / 2**20, sum(player["rounds"] for player in players))


def check(folder: Path, sandbox: str) -> float:
    """Measure the wall time of `bj-bench check` on the two-line player."""
    (player := folder / "decide.py").write_text(PLAYERS["decide.py"])
    command = [sys.executable, "-m", "bj_bench.harness", "check", player, "--sandbox", sandbox]
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keep to one core: where two share hardware, work on one inflates the other's CPU time."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
