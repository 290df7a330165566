"""The stand-ins for SciPy, which a 32-bit Python on Windows uses, give SciPy's answers."""

import numpy as np
import pytest
import scipy.special

from bj_bench.harness.stats import special


@pytest.mark.parametrize("size", [1, 2, 7, 30, 1000, 2_000_000])
def test_each_function_agrees_with_scipy(size):
    counts = np.unique([0, 1, size // 3, size // 2, size - 1, size])
    calls = [("stdtr", size, -t) for t in (0, 0.01, 1, 2, 5, 12)]
    calls += [("stdtrit", size, 1 - level) for level in (0.025, 1e-4, 1e-6)]
    calls += [("betaincinv", faults + 1, size - faults, 0.95) for faults in counts[:-1]]
    for name, *arguments in [*calls, ("bdtr", counts, size, 0.5)]:
        ours, theirs = (getattr(each, name)(*arguments) for each in (special, scipy.special))
        assert ours == pytest.approx(theirs, rel=1e-3 if size > 1000 else 1e-5), (name, arguments)
