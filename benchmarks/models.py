"""Measures runs of language models against a mock on this machine: `python benchmarks/models.py`.

Exits 1 if the slots are under 80% busy, or if two models are not told apart in 4,300 calls each.
"""

import argparse
import multiprocessing
import re
import runpy
import statistics
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from random import Random

from bj_bench.engine import InputError, Rules, action_values, make_view
from bj_bench.engine.decks.seeds import secret_seed
from bj_bench.harness import run

MockEndpoint = runpy.run_path(str(Path(__file__).parents[1] / "tests/support/endpoint.py"))[
    "MockEndpoint"
]
RULES = Rules(preset="casino", rounds=1, max_bet=5)
LATENCY, CONCURRENCY, HANDS = 0.2, 32, 1000
SLIPS, NEAR_ENOUGH_TO_SLIP = {"one": 0.027, "four": 0.09}, 0.2  # of a bet
MOST_CALLS = 4300


@cache
def values(hand: tuple[str, ...], up_card: str, splits: int) -> dict[str, float]:
    return action_values(make_view(hand, up_card, rules=RULES, splits=splits)).offered


def choices(prompt: str) -> list[tuple[float, str]]:
    """Read the default prompt, and value each answer on offer, best first."""
    prompt = re.sub(r"\b[JQK]\b", "10", prompt)
    hand, split = re.search(r"Your hand: (.*) \(.*\)(, after a split)?", prompt).groups()
    up_card = re.search(r"The dealer shows: (\w+)", prompt)[1]
    offered = values(tuple(sorted(hand.split(", "))), up_card, int(bool(split))).items()
    return sorted(((v, str(e)) for e, v in offered if e in prompt.splitlines()[-1]), reverse=True)


def play(players: list[dict], decks: int, seed: str, **keys: object):
    config = {"rules": RULES, "decks": {"count": decks, "seed": seed}, "players": players, **keys}
    with tempfile.TemporaryDirectory() as folder:
        return run(config, out=folder)


def serve_slowly(pipe) -> None:
    """Send the mock's address; and when told to stop, the times of its requests."""

    def model(request) -> str:
        time.sleep(LATENCY)
        is_low = re.search(r"\((hard (\d|1[0-6])|soft 1[2-7])\)", request.prompt)
        return "hit" if is_low else "stand"

    with MockEndpoint(model) as mock:
        pipe.send(mock.player(concurrency=CONCURRENCY))
        pipe.recv()
        pipe.send(mock.spans)


def slots_busy(seed: str) -> bool:
    """Time the calls at the mock, from the first one's arrival to the last one's answer."""
    pipe, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve_slowly, args=[theirs], daemon=True).start()
    player, began = pipe.recv(), time.monotonic()
    play(["basic", player], HANDS, seed)
    whole = time.monotonic() - began
    pipe.send("stop")
    starts, ends = zip(*pipe.recv(), strict=True)
    calling = max(ends) - min(starts)
    busy = len(starts) * LATENCY / CONCURRENCY / calling
    print(
        f"{HANDS:,} hands, {len(starts):,} calls in {calling:.1f} s ({whole:.1f} s with the start "
        f"and the reports): {busy:.1%} of {CONCURRENCY} slots busy"
    )
    return busy >= 0.8


def calls_to_tell_apart(seed: str) -> float:
    """Return the calls to the model that made more, or infinity if the verdict is not right."""

    def model(request) -> str:
        (most, best), *others = choices(request.prompt)
        name = request.body["model"]
        is_near = others and most - others[0][0] < NEAR_ENOUGH_TO_SLIP
        return others[0][1] if is_near and chance.random() < SLIPS[name] else best

    chance = Random(seed)
    with MockEndpoint(model) as mock:
        keys = {"until_decided": True, "limits": {"calls": MOST_CALLS}}
        try:
            (found,) = play([*map(mock.player, SLIPS)], MOST_CALLS, seed, **keys).comparisons
        except InputError as error:
            print(f"  {error}")
            return float("inf")
    calls = max(sum(each.body["model"] == name for each in mock.requests) for name in SLIPS)
    print(f"  four is {found.outcome} after {calls:,} calls", flush=True)
    return calls if found.outcome == "worse" else float("inf")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9, help="of the two models that slip")
    runs = parser.parse_args().runs
    is_busy = slots_busy(secret_seed())
    if not runs:
        return int(not is_busy)
    calls = [calls_to_tell_apart(secret_seed()) for _ in range(runs)]
    apart, median = sum(each <= MOST_CALLS for each in calls), statistics.median(calls)
    print(f"Told apart in {apart} of {runs} runs, after a median of {median:,.0f} calls each")
    return int(not is_busy or median > MOST_CALLS)


if __name__ == "__main__":
    sys.exit(main())
