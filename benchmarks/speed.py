"""Measures bj-bench beside OpenSpiel, Gymnasium and EnvPool: `python benchmarks/speed.py`.

It needs Linux, and the extra [benchmark]. docs/reference/benchmarks.md gives the method.
"""

import argparse
import platform
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import peers
from bj_bench.engine import RANKS, View, play_game
from bj_bench.players import custom
from runs import on_one_core, run, run_config

FIVE_DECKS = Path(__file__).resolve().parents[1] / "configs" / "five_decks.yaml"


def side_by_side(
    peer: Iterator[int], folder: Path, player: str, decks: int, **keys: str
) -> tuple[float, float]:
    """Its speed and ours. They share one core at one time, so a machine's moods hit both alike."""
    with ThreadPoolExecutor(1) as thread:
        ours = thread.submit(run, folder, [player], decks, workers=1, **keys)
        return peers.speed(peer, lambda: not ours.done()), ours.result().speed


def speeds(folder: Path, decks: int) -> dict[str, float]:
    """In rounds per CPU second."""
    with on_one_core():
        open_spiel, decide = side_by_side(peers.open_spiel(), folder, "decide.py", decks)
        pace, adjusted = side_by_side(peers.open_spiel(), folder, "decide.py", decks, luck="remove")
        env_pool, batch = side_by_side(peers.env_pool(), folder, "batch.py", decks)
        second_pool, chart = side_by_side(peers.env_pool(), folder, "chart.csv", decks)
        until = time.monotonic() + 3
        gymnasium = peers.speed(peers.gymnasium_loop(), lambda: time.monotonic() < until)
        custom_decks = 2000 / run(folder, ["custom"], 2000, workers=1).cpu
    return {
        "Gymnasium": gymnasium,
        "OpenSpiel": open_spiel,
        "EnvPool": env_pool,
        "sandboxed `decide`": decide,
        "sandboxed `decide`, `luck: remove`": adjusted,
        "sandboxed `decide_batch`": batch,
        "a chart": chart,
        "`decide` over OpenSpiel": decide / open_spiel,
        "`decide_batch` over EnvPool": batch / env_pool,
        "a chart over EnvPool": chart / second_pool,
        "`luck: remove` over `luck: ignore`": (adjusted / pace) / (decide / open_spiel),
        "`custom`, decks per CPU second": custom_decks,
    }


def five_decks(folder: Path) -> dict[str, float]:
    return {"five decks, wall seconds": run_config(FIVE_DECKS, folder / "out", workers=2).wall}


def scale(folder: Path) -> None:
    forty = [{"path": "decide.py", "name": f"entry {number}"} for number in range(40)]
    print("\n| run | CPU seconds | wall seconds | peak MB |\n| --- | --- | --- | --- |")
    for players, decks in ((["decide.py"], 500_000), (["decide.py"], 5_000_000), (forty, 10_000)):
        cost = run(folder, players, decks, workers=2, luck="remove", watch_memory=True)
        figures = f"{cost.cpu:.1f} | {cost.wall:.1f} | {cost.megabytes:.0f}"
        print(f"| {len(players)} on {decks:,} decks | {figures} |", flush=True)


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


def rounded(figure: float) -> str:
    return f"{float(f'{figure:.3g}'):,.10g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=2_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    packages = (f"{name} {version(name)}" for name in ("open_spiel", "gymnasium", "envpool"))
    print(f"Python {platform.python_version()}, {', '.join(packages)}\n", flush=True)
    turns: dict[str, list[float]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for _ in range(options.repeats):
            for label, figure in (speeds(folder, options.decks) | five_decks(folder)).items():
                turns[label].append(figure)
        print("| | median | least to most |\n| --- | --- | --- |")
        for label, figures in turns.items():
            middle, least, most = (rounded(pick(figures)) for pick in (median, min, max))
            print(f"| {label} | {middle} | {least} to {most} |", flush=True)
        scale(folder)
    print(f"\ncustom's slowest decision, 1,000 decks: {slowest_custom_decision(1, 1000):.3f} s")
    print(f"the same, 20 decks of eight packs: {slowest_custom_decision(8, 20):.3f} s")


if __name__ == "__main__":
    main()
