"""Taking the luck out leaves the mean alone, and takes most of the noise."""

from collections.abc import Iterator

from bj_bench.harness.core.metrics import ADJUSTED_SCALE
from bj_bench.harness.stats.sample import Sample
from calibration import EXACT, MOST_WINS, Check, compare_samples, near
from calibration.scores import DeckScores

_SHORT_RUN = 60


def check_luck(records: dict[str, DeckScores]) -> Iterator[Check]:
    for name, exact in EXACT.items():
        sample = Sample.of(records[name].adjusted, ADJUSTED_SCALE)
        subject = f"adjusted mean of `{name}`, {sample.size:,} decks"
        yield near(subject, sample.mean, sample.error, exact)

    custom, cautious = records["custom"], records["cautious"]
    decks = len(custom.played)
    played, adjusted = (custom[each] - cautious[each][:decks] for each in (0, 1))
    before, after = Sample.of(played).deviation, Sample.of(adjusted, ADJUSTED_SCALE).deviation
    yield Check(
        f"variance of custom less cautious, {decks:,} decks",
        f"{(before / after) ** 2:.1f} times smaller (deviation {before:.2f} to {after:.2f})",
        "8 times or more",
        before**2 >= 8 * after**2,
    )

    runs = [Sample.of(run, ADJUSTED_SCALE) for run in adjusted.reshape(-1, _SHORT_RUN)]
    found = sum(compare_samples([run], MOST_WINS)[0].outcome == "better" for run in runs)
    subject = f"custom beats cautious in {_SHORT_RUN} decks"
    yield Check(subject, f"{found} of {len(runs)} runs", "80% or more", found >= 0.8 * len(runs))
