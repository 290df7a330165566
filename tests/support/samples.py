"""Comparing samples whose players need no names."""

from bj_bench.harness.stats.compare import compare


def compare_samples(samples, widest, **options):
    return compare({(str(at), ""): each for at, each in enumerate(samples)}, widest, **options)
