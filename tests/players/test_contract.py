"""What every built-in player must do."""

import ast
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings

from bj_bench import engine, players
from bj_bench.engine import RANKS, Rules, play_game
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness.entrants.kinds import BuiltIn
from bj_bench.players import BUILT_IN
from support import strategies
from support.runs import tournament, transcripts, with_native_players

pytestmark = pytest.mark.parametrize("name", BUILT_IN)


def source_of(name):
    folder = Path(players.__file__).parent
    return folder / name if (folder / name).is_dir() else folder / f"{name}.py"


def play(name, deck, **options):
    """`play_game` raises on any answer that is not a move."""
    module = import_module(f"bj_bench.players.{name}")
    decide = module.Player().decide if hasattr(module, "Player") else module.decide
    return play_game(deck, decide, **options)


def cards_in(rounds):
    return sum(len(each.player) + len(each.croupier) for each in rounds)


@settings(max_examples=40)
@given(deck=strategies.decks, setting=strategies.settings)
def test_it_plays_any_deck_to_its_end_and_the_same_way_twice(name, deck, setting):
    rounds = play(name, deck, rules=Rules(**setting), seed=1)
    assert len(deck) - cards_in(rounds) < 4
    assert play(name, deck, rules=Rules(**setting), seed=1) == rounds


def test_it_plays_several_packs_and_decks_of_one_rank(name):
    for deck in (shuffled_decks("1", range(1), packs=6).ranks(0), *([rank] * 60 for rank in RANKS)):
        assert len(deck) - cards_in(play(name, deck)) < 4


def test_it_uses_only_the_engines_public_names(name):
    source = source_of(name)
    files = source.glob("*.py") if source.is_dir() else [source]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    imported = {
        alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
    }
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            imported |= {f"{node.module}.{alias.name}" for alias in node.names}
    ours = {each for each in imported if each.startswith("bj_bench")}
    assert ours and ours <= {f"bj_bench.engine.{public}" for public in engine.__all__}
    private = [node for node in nodes if isinstance(node, ast.Attribute) and node.attr[0] == "_"]
    assert {ast.unparse(node.value) for node in private} <= {"self"}


@with_native_players
@pytest.mark.usefixtures("unprobed")
@pytest.mark.long
def test_it_plays_the_same_games_when_submitted_by_path(name):
    entries = {"builtin": name}, {"path": str(source_of(name))}
    built_in, submitted = (tournament([entry | {"name": "entry"}], 30) for entry in entries)
    assert (submitted.players[0].sandboxed, submitted.players[0].faults) == (True, 0)
    assert transcripts(submitted) == transcripts(built_in)
    if source_of(name).is_file():
        assert submitted.players[0].sha256 == built_in.players[0].sha256


def test_its_hash_covers_every_file_that_decides(name, monkeypatch):
    home = Path(shutil.copytree(Path(players.__file__).parent, "players"))
    monkeypatch.setattr(players, "__file__", str(home / "__init__.py"))
    files = [*home.glob(f"{name}.py"), *home.glob(f"{name}/*.*")]
    hashes = {BuiltIn(name).sha256()}
    for file in (*files, home / "solver/train.py"):  # the last decides nothing
        file.write_bytes(file.read_bytes() + b" ")
        hashes.add(BuiltIn(name).sha256())
    assert len(hashes) == 1 + len(files) > 1
