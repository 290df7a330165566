"""The hash by which two machines know that they run the same bj-bench."""

import shutil
from pathlib import Path

from bj_bench import players
from bj_bench.harness.workers.remote import source_hash


def test_it_covers_the_network_but_not_caches_or_line_endings(monkeypatch, write):
    before = source_hash.__wrapped__()
    home = Path(shutil.copytree(players.__path__[0], "players"))
    monkeypatch.setattr(players, "__path__", [str(home)])
    write("players/__pycache__/left.pyc", "over")
    write("players/basic.py", (home / "basic.py").read_bytes().replace(b"\n", b"\r\n"))
    assert source_hash.__wrapped__() == before
    write("players/custom/network.bin", (home / "custom/network.bin").read_bytes()[::-1])
    assert source_hash.__wrapped__() != before
