"""Measures the main process's memory in a run of many players: `python benchmarks/memory.py`.

It needs Linux. docs/reference/benchmarks.md gives the method.
"""

import argparse
import re
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_bench.harness import run
from runs import PLAYERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--decks", type=int, default=600_000)
    parser.add_argument("--luck", default="remove")
    parser.add_argument("--minutes", type=float, default=60, help="stop the run after so long")
    options = parser.parse_args()
    deadline, played = time.monotonic() + 60 * options.minutes, 0

    def progress(games: int, _: int) -> None:
        nonlocal played
        played = games // options.players
        if time.monotonic() > deadline:
            raise KeyboardInterrupt

    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        for number in range(options.players):
            Path(folder, f"{number}.csv").write_text(PLAYERS["chart.csv"])
        config = {"decks": {"count": options.decks}, "players": [f"{folder}/*.csv"]}
        run(config | {"luck": options.luck}, out=Path(folder, "out"), workers=2, progress=progress)
    (peak,) = re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    print(f"{options.players:,} players, {played:,} decks played: {int(peak) / 1024:.0f} MB")


if __name__ == "__main__":
    main()
