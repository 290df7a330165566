import pytest


@pytest.fixture
def without_reports(monkeypatch):
    """Valuing the decisions and writing the pages take most of a short run's time."""
    for function in ("files.write_reports", "mistakes.with_mistakes", "calls.with_habits"):
        monkeypatch.setattr(f"bj_bench.harness.report.{function}", lambda results: results)
