"""Rounds per CPU second for "hit below 12": bj-bench's sandbox beside OpenSpiel, in one run.

    pip install ".[benchmark]"
    python benchmarks/speed.py

bj-bench is charged for the whole `run` command: start-up, workers, the players' processes,
statistics and the stored results. OpenSpiel is charged for its loop alone.
"""

import argparse
import json
import platform
import random
import resource
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pyspiel

PLAYER = 'def decide(view):\n    return "hit" if view.total < 12 else "stand"\n'
FIVE_DECKS = Path(__file__).resolve().parents[1] / "configs" / "five_decks.yaml"


def open_spiel_speed(rounds: int) -> float:
    """The quickest loop that we found: it deals from its own pack, not from `legal_actions`."""
    game, pack, uniform = pyspiel.load_game("blackjack"), list(range(52)), random.random
    chance, over = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
    hit, stand = 0, 1
    began = time.process_time()
    for _ in range(rounds):
        state, left = game.new_initial_state(), len(pack)
        while (player := state.current_player()) != over:
            if player == chance:
                drawn, left = int(uniform() * left), left - 1
                pack[drawn], pack[left] = pack[left], pack[drawn]
                state.apply_action(pack[left])
            else:
                state.apply_action(hit if state.get_best_player_total(0) < 12 else stand)
        state.returns()
    return rounds / (time.process_time() - began)


def timed_run(config: Path, out: Path) -> tuple[float, float]:
    """The CPU seconds, children included, and the wall seconds of `bj-bench run`."""
    command = [sys.executable, "-m", "bj_bench.harness", "run", config, "--out", out, "--overwrite"]
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def sandbox_speed(folder: Path, decks: int) -> tuple[float, dict[str, float]]:
    (folder / "bot.py").write_text(PLAYER)
    (folder / "speed.yaml").write_text(f"decks: {{count: {decks}}}\nplayers: [bot.py]\n")
    cpu, _ = timed_run(folder / "speed.yaml", folder / "run")
    (player,) = json.loads((folder / "run" / "results.json").read_text())["players"]
    return player["rounds"] / cpu, player


def show(label: str, figures: list[float], style: str) -> None:
    middle, least, most = median(figures), min(figures), max(figures)
    print(f"{label:<44}{middle:>12{style}}   ({least:{style}} to {most:{style}})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure bj-bench beside OpenSpiel.")
    parser.add_argument("--decks", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}")
    theirs, ours, five_decks = [], [], []
    with TemporaryDirectory() as scratch:
        for _ in range(options.repeats):
            theirs.append(open_spiel_speed(options.decks))
            speed, player = sandbox_speed(Path(scratch), options.decks)
            ours.append(speed)
            five_decks.append(timed_run(FIVE_DECKS, Path(scratch) / "five")[1])
            print("wins per deck: {played:.5f} ({low:.5f} to {high:.5f})".format(**player))

    print(f"\nMedian of {options.repeats} (least to most)")
    show("OpenSpiel, rounds per CPU second", theirs, ",.0f")
    show("bj-bench, sandboxed, rounds per CPU second", ours, ",.0f")
    show("ratio", [one / other for one, other in zip(ours, theirs, strict=True)], ".2f")
    show("five decks, wall seconds", five_decks, ".2f")


if __name__ == "__main__":
    main()
