"""Measures bj-bench beside OpenSpiel, Gymnasium and EnvPool: `python benchmarks/speed.py`.

It needs Linux, and the extra [benchmark]. docs/reference/benchmarks.md gives the method.
"""

import argparse
import json
import platform
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from statistics import NormalDist, mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import training

import peers
from bj_bench.engine import RANKS, View, play_game
from bj_bench.harness.sandbox.registry import sandbox_named
from bj_bench.players import custom
from runs import check, on_one_core, run, run_config

CONFIGS = Path(__file__).resolve().parents[1] / "configs"
FIVE_DECKS, WHOLE_CHART = (
    CONFIGS / "five_decks.yaml",
    str(CONFIGS / "charts" / "basic_strategy.csv"),
)
CASINO, RESHUFFLED = {"preset": "casino"}, {"preset": "casino", "reshuffle": True}

PEERS = {
    "OpenSpiel": peers.open_spiel,
    "EnvPool": peers.env_pool,
    "Gymnasium": peers.gymnasium_loop,
}


class Command(NamedTuple):
    """Each of these is a row of the table, which times `bj-bench run` beside a peer."""

    peer: str
    player: str
    share: float = 1  # of `--decks`: a slow player has fewer
    luck: str = "ignore"
    sandbox: str = "full"
    rules: object = "workshop"


COMMANDS = {
    "a two-line `decide`": Command("OpenSpiel", "decide.py"),
    "the same, with `luck: remove`": Command("OpenSpiel", "decide.py", 1 / 2, luck="remove"),
    "the same, with `--sandbox wasm`": Command("OpenSpiel", "decide.py", 1 / 4, sandbox="wasm"),
    "a `decide` that counts cards": Command("OpenSpiel", "counts.py", 1 / 2),
    "a `Player` that walks `history`": Command("OpenSpiel", "recalls.py", 1 / 8),
    "`custom`": Command("OpenSpiel", "custom", 1 / 8),
    "`decide_batch`": Command("EnvPool", "batch.py"),
    "a chart": Command("EnvPool", "chart.csv"),
    "casino: the whole chart": Command("EnvPool", WHOLE_CHART, 1 / 4, rules=CASINO),
    "casino: with `reshuffle`": Command("EnvPool", WHOLE_CHART, 1 / 8, rules=RESHUFFLED),
    "casino: with `luck: remove`": Command("EnvPool", WHOLE_CHART, 1 / 16, "remove", rules=CASINO),
    "casino: a counting system, on six packs": Command(
        "EnvPool", "system.yaml", 1 / 4, rules=CASINO
    ),
    "casino: a two-line `decide`": Command("OpenSpiel", "decide.py", 1 / 8, rules=CASINO),
    "casino: a `decide` that doubles and splits": Command(
        "OpenSpiel", "splits.py", 1 / 8, rules=CASINO
    ),
    "casino: a counter that bets and insures": Command(
        "OpenSpiel", "bets.py", 1 / 16, rules=CASINO
    ),
}
LOOPS = {
    "the vector environment": ("EnvPool", training.vector_environment),
    "the single environment": ("Gymnasium", training.single_environment),
    "`play_game`": ("Gymnasium", training.single_games),
}
_SHARP = 0.0001  # half the width of an interval for the edge
_TURNS, _SECONDS_IN_A_TURN = 30, 0.05


def command_beside_peer(row: Command, folder: Path, decks: int) -> tuple[float, float]:
    """Return our speed and the peer's. Both run at once on one core, so load slows both alike."""
    options = {"workers": 1, "sandbox": row.sandbox, "luck": row.luck, "rules": row.rules}
    run(folder, [row.player], 1, **options)  # whatever a first run caches is not counted
    with ThreadPoolExecutor(1) as thread:
        ours = thread.submit(run, folder, [row.player], max(1, int(decks * row.share)), **options)
        theirs = peers.speed(PEERS[row.peer](), lambda: not ours.done())
        return ours.result().speed, theirs


def loop_beside_peer(ours: Iterator[float], peer: Iterator[float]) -> tuple[float, float]:
    """Return the speeds of our loop and of the peer's, which take short turns in this process."""

    def turn(loop: Iterator[float]) -> float:
        rounds, began = 0.0, time.process_time()
        while (seconds := time.process_time() - began) < _SECONDS_IN_A_TURN:
            rounds += next(loop)
        return rounds / seconds

    for loop in (ours, peer):
        next(loop)  # the first step sets the loop up
    our_turns, its_turns = zip(*((turn(ours), turn(peer)) for _ in range(_TURNS)), strict=True)
    return mean(our_turns), mean(its_turns)


def speeds(folder: Path, decks: int, only: str) -> Iterator[tuple[str, str, float, float]]:
    """Yield each row's label and peer, and then our rounds per CPU second and the peer's."""
    with on_one_core():
        for label, row in COMMANDS.items():
            if only in label and not sandbox_named(row.sandbox).missing():
                yield label, row.peer, *command_beside_peer(row, folder, decks)
        for label, (peer, loop) in LOOPS.items():
            if only in label:
                yield label, peer, *loop_beside_peer(loop(), PEERS[peer]())


def compare(folder: Path, decks: int, repeats: int, only: str) -> None:
    if reason := sandbox_named("wasm").missing():
        print(f"The row for `--sandbox wasm` is skipped: {reason}\n")
    rows: dict[tuple[str, str], list[tuple[float, float, float]]] = defaultdict(list)
    for _ in range(repeats):
        for label, peer, ours, theirs in speeds(folder, decks, only):
            rows[label, peer].append((ours, theirs, ours / theirs))
            print(f"{label}: {ours:,.0f}, and {peer} {theirs:,.0f}", file=sys.stderr)
    print("| rounds per CPU second | bj-bench | peer | its speed | ratio |\n" + "| --- " * 5 + "|")
    for (label, peer), figures in rows.items():
        our_speeds, its_speeds, ratios = zip(*figures, strict=True)
        both = f"{rounded(median(our_speeds))} | {peer} | {rounded(median(its_speeds))}"
        print(f"| {label} | {both} | {with_range(ratios)} |", flush=True)


def sharp_edge(folder: Path) -> None:
    """Time a run that knows a chart's edge to within a hundredth of a point."""
    players, keys = [WHOLE_CHART], {"workers": 1, "rules": CASINO, "luck": "remove"}
    shoes, spent = 1000, 0.0
    with on_one_core():
        while True:  # each run says how long the next must be, and every run is charged
            spent += (cost := run(folder, players, shoes, **keys)).cpu
            money = json.loads((folder / "out/results.json").read_text())["players"][0]["money"]
            if (reach := (money["edge"]["high"] - money["edge"]["low"]) / 2) <= _SHARP:
                break
            shoes = int(shoes * (reach / _SHARP) ** 2) + 100
    plain = (NormalDist().inv_cdf(0.975) * money["deviation"] / _SHARP) ** 2
    print(
        f"\na chart's edge to ±{100 * reach:.4f} points: {rounded(cost.cpu)} CPU seconds for "
        f"{rounded(cost.rounds)} rounds ({rounded(spent)} with the trial runs); plain simulation "
        f"needs {rounded(plain)} rounds"
    )


def five_decks(folder: Path, repeats: int) -> None:
    walls = [run_config(FIVE_DECKS, folder / "out").wall for _ in range(repeats)]
    print(f"\nthe five decks, in wall seconds: {with_range(walls)}")


def warm_check(folder: Path, repeats: int) -> None:
    """Time `check` in each sandbox by turns. The first turn fills the caches, and is left out."""
    if sandbox_named("wasm").missing():
        return
    turns = [[check(folder, name) for name in ("full", "wasm")] for _ in range(repeats + 1)][1:]
    kernel, wasm = map(with_range, zip(*turns, strict=True))
    ratio = with_range([second / first for first, second in turns])
    print(f"a warm check, in wall seconds: {kernel}; under wasm {wasm}; ratio {ratio}")


def scale(folder: Path) -> None:
    forty = [{"path": "decide.py", "name": f"entry {number}"} for number in range(40)]
    print("\n| run | CPU seconds | wall seconds | peak MB |\n| --- | --- | --- | --- |")
    for players, decks in ((["decide.py"], 500_000), (["decide.py"], 5_000_000), (forty, 10_000)):
        cost = run(folder, players, decks, workers=2, luck="remove", watch_memory=True)
        figures = f"{cost.cpu:.1f} | {cost.wall:.1f} | {cost.megabytes:.0f}"
        print(f"| {len(players)} on {decks:,} decks | {figures} |", flush=True)


def slowest_custom_decision(packs: int, decks: int) -> float:
    """Return the wall seconds of `custom`'s slowest decision, even one that builds its tables."""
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


def with_range(figures: Sequence[float]) -> str:
    middle, least, most = (rounded(pick(figures)) for pick in (median, min, max))
    return f"{middle} ({least} to {most})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=2_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="just the rows whose labels hold this text")
    options = parser.parse_args()

    packages = (f"{name} {version(name)}" for name in ("open_spiel", "gymnasium", "envpool"))
    print(f"Python {platform.python_version()}, {', '.join(packages)}\n", flush=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        compare(folder, options.decks, options.repeats, options.only)
        if options.only in "casino: a chart's edge":
            sharp_edge(folder)
        if options.only:
            return
        five_decks(folder, options.repeats)
        warm_check(folder, options.repeats)
        scale(folder)
    print(f"\ncustom's slowest decision, 1,000 decks: {slowest_custom_decision(1, 1000):.3f} s")
    print(f"the same, 20 decks of eight packs: {slowest_custom_decision(8, 20):.3f} s")


if __name__ == "__main__":
    main()
