import pytest
import yaml

from bj_bench.harness import run
from support.runs import SEED
from support.texts import HOSTILE

RAISES = """
def decide(view):
    if view.hand == ("K", "Q"):
        raise Exception({message!r})
    return "stand"
"""


@pytest.fixture(scope="package")
def hostile(tmp_path_factory):
    """A run whose name, players and error messages all try to be more than text."""
    folder = tmp_path_factory.mktemp("hostile")
    (folder / "bot.py").write_text(RAISES.format(message=" ".join(HOSTILE)))
    *names, last = HOSTILE
    players = [{"builtin": "random", "name": name} for name in names]
    config = {
        "name": " ".join(HOSTILE),
        "decks": {"count": 40, "seed": f"{SEED} {HOSTILE[0]}"},
        "players": [*players, {"path": "bot.py", "name": last}],
        "gates": ["no_faults", {"player": names[1], "beats": names[0]}],
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return run(folder / "config.yaml", out=folder / "run", workers=1)
