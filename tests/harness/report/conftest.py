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
EAGER = """
def insure(view):
    return True

def decide(view):
    return "split" if "split" in view.actions else {11: "d", 16: "r"}.get(view.total, "s")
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


@pytest.fixture(scope="package")
def casino(tmp_path_factory):
    """One deck: a split with a double, then insurance and a surrender, and then a natural."""
    folder = tmp_path_factory.mktemp("casino")
    (folder / "bot.py").write_text(EAGER)
    (folder / "deck.txt").write_text("8 6 8 K 3 10 K 3 K A 6 9 A 5 K 5 2 2 4 4 7 7 9 J J Q")
    config = {
        "rules": {"preset": "casino", "surrender": True, "penetration": 0.6},
        "decks": {"files": str(folder / "deck.txt")},
        "players": [str(folder / "bot.py")],
        "luck": "ignore",
    }
    return run(config, seed=SEED, out=folder / "run", workers=1)
