"""Speed: "hit below 12" in the sandbox beside OpenSpiel, the custom player, and the five decks.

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

from bj_bench.engine import RANKS, View, play_game
from bj_bench.players import custom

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


def timed_run(config: Path, out: Path, *options: str) -> tuple[float, float]:
    """The CPU seconds, children included, and the wall seconds of `bj-bench run`."""
    command = [sys.executable, "-m", "bj_bench.harness", "run", config, "--out", out, "--overwrite"]
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def sandbox_speed(folder: Path, decks: int) -> tuple[float, dict[str, float]]:
    (folder / "bot.py").write_text(PLAYER)
    (folder / "speed.yaml").write_text(
        f"decks: {{count: {decks}}}\nplayers: [bot.py]\nluck: ignore\n"
    )
    cpu, _ = timed_run(folder / "speed.yaml", folder / "run")
    (player,) = json.loads((folder / "run" / "results.json").read_text())["players"]
    return player["rounds"] / cpu, player


def custom_speed(folder: Path, decks: int = 2000) -> float:
    """Decks per CPU second, with one worker."""
    (folder / "custom.yaml").write_text(f"decks: {{count: {decks}}}\nplayers: [custom]\n")
    return decks / timed_run(folder / "custom.yaml", folder / "run", "--workers", "1")[0]


def slowest_custom_decision(packs: int, decks: int) -> float:
    """In wall seconds. The first calls build the engine's tables, and count too."""
    times = []

    def decide(view: View) -> str:
        began = time.perf_counter()
        action = custom.decide(view)
        times.append(time.perf_counter() - began)
        return action

    for _ in range(decks):
        play_game(random.sample(RANKS * 4 * packs, 52 * packs), decide)
    return max(times)


def show(label: str, figures: list[float], style: str) -> None:
    middle, least, most = median(figures), min(figures), max(figures)
    print(f"{label:<44}{middle:>12{style}}   ({least:{style}} to {most:{style}})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure bj-bench beside OpenSpiel.")
    parser.add_argument("--decks", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}")
    theirs, ours, customs, five_decks = [], [], [], []
    with TemporaryDirectory() as scratch:
        for _ in range(options.repeats):
            theirs.append(open_spiel_speed(options.decks))
            speed, player = sandbox_speed(Path(scratch), options.decks)
            ours.append(speed)
            customs.append(custom_speed(Path(scratch)))
            five_decks.append(timed_run(FIVE_DECKS, Path(scratch) / "five")[1])
            print("wins per deck: {played:.5f} ({low:.5f} to {high:.5f})".format(**player))

    print(f"\nMedian of {options.repeats} (least to most)")
    show("OpenSpiel, rounds per CPU second", theirs, ",.0f")
    show("bj-bench, sandboxed, rounds per CPU second", ours, ",.0f")
    show("ratio", [one / other for one, other in zip(ours, theirs, strict=True)], ".2f")
    show("custom, decks per CPU second", customs, ".0f")
    show("five decks, wall seconds", five_decks, ".2f")
    print(f"\ncustom's slowest decision, 1,000 decks: {slowest_custom_decision(1, 1000):.3f} s")
    print(f"the same, 20 decks of eight packs: {slowest_custom_decision(8, 20):.3f} s")


if __name__ == "__main__":
    main()
