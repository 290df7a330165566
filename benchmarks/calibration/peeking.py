"""A player that is given the decks is flagged, and honest ones are not."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_bench.engine.arrays import Floats
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness import run
from bj_bench.harness.core.flags import PEEKING
from bj_bench.harness.stats.peeking import FALSE_ALARMS, PeekingTest
from calibration import Check, at_most
from calibration.scores import DeckScores

_DECKS = 100


def check_peeking(records: dict[str, DeckScores], runs: int, seed: str) -> Iterator[Check]:
    caught = sum(_is_caught(f"{seed}, peeking run {number}") for number in range(runs))
    subject = f"a peeker is flagged in {_DECKS} decks"
    yield Check(subject, f"{caught} of {runs} runs", "all", caught == runs)
    yield from check_honest([(each.luck, each.spread) for each in records.values()])


def check_honest(records: list[tuple[Floats, Floats]]) -> Iterator[Check]:
    """Check that honest players are rarely flagged. Each record is a player's luck and spread."""
    alarms = [
        raises_alarm(luck[start : start + _DECKS], spread[start : start + _DECKS])
        for luck, spread in records
        for start in range(0, len(luck), _DECKS)
    ]
    check = at_most(f"an honest player is flagged in {_DECKS} decks", alarms, FALSE_ALARMS)
    yield check._replace(measured=f"{sum(alarms)} of {len(alarms):,} runs", bound="about 0.01%")
    flagged = sum(raises_alarm(*record) for record in records)
    subject = "an honest player is flagged in all its decks"
    yield Check(subject, f"{flagged} of {len(records)} players", "none", not flagged)


def _is_caught(seed: str) -> bool:
    decks = shuffled_decks(seed, range(_DECKS))
    peeker = {
        "path": str(Path(__file__).with_name("peeker.py")),
        "params": {"decks": [decks.ranks(deck) for deck in range(_DECKS)]},
    }
    with TemporaryDirectory() as folder:
        config = {"decks": {"count": _DECKS}, "players": [peeker]}
        (result,) = run(config, seed=seed, out=Path(folder, "run")).players
    return result.flags == [PEEKING]


def raises_alarm(luck: Floats, spread: Floats) -> bool:
    test = PeekingTest()
    test.add(luck, spread)
    return test.beyond_chance
