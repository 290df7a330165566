"""A new rule set, kind of player or sandbox needs one entry in a registry, and nothing more."""

from dataclasses import dataclass, replace

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.actions import HIT, STAND
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.rulesets.registry import RULE_SETS
from bj_bench.engine.rulesets.workshop.table import WorkshopTable
from bj_bench.engine.specs import SPECS
from bj_bench.harness.commands.show import replay
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.entrants.kinds import BuiltIn, Player, Source
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.sandbox.native import ProcessSandbox
from bj_bench.harness.sandbox.registry import SANDBOXES
from bj_bench.harness.seats.registry import SEATS
from bj_bench.harness.seats.seat import Answers, Seat
from bj_bench.harness.store.saved import load_results
from support.runs import CAUTIOUS, SEED, needs_sandbox, player, rows, tournament


class MustHitTable(WorkshopTable):
    """The workshop's game, but nobody may stand below 12."""

    def legal_actions(self, games):
        return np.where(self.player.total(games) < 12, 1 << HIT, super().legal_actions(games))


def test_a_new_rule_set_is_played_scored_stored_and_reported(monkeypatch):
    workshop = rows(tournament(["cautious"], 20), "cautious")
    monkeypatch.setitem(SPECS, "must_hit", SPECS["workshop"])
    monkeypatch.setitem(RULE_SETS, "must_hit", replace(RULE_SETS["workshop"], table=MustHitTable))

    timid = {"builtin": "threshold", "params": {"limit": 4}}
    results = tournament(["cautious", timid], 20, rules="must_hit")
    assert rows(results, "cautious") == workshop
    assert player(results, "threshold").fault_reports[0].message == "answered 'stand', not 'hit'"
    assert load_results(results.folder).rules.preset == "must_hit"
    assert len(replay(results.folder, 1, "cautious")[0].rounds) == int(workshop[0]["rounds"])
    assert "must_hit rules" in (results.folder / "report.html").read_text("utf-8")


class AlwaysStands(Player):
    def sha256(self):
        return ""


class StandingSeat(Seat):
    def __init__(self, player, context):
        super().__init__(context)

    def ask(self, turn):
        return Answers(np.full(turn.size, STAND))


def test_a_new_kind_of_player_gets_its_seat(monkeypatch):
    monkeypatch.setitem(SEATS, AlwaysStands, StandingSeat)
    new, twin = (
        Job(entrant, shuffled_decks(SEED, range(9)), Rules())()
        for entrant in (
            Entrant("new", "new", AlwaysStands()),
            Entrant("twin", "threshold", BuiltIn("threshold"), {"limit": 0}),
        )
    )
    assert (new.digest, new.faults) == (twin.digest, [])


def test_every_kind_of_player_has_a_seat():
    def leaves(kind):
        return [leaf for each in kind.__subclasses__() for leaf in leaves(each)] or [kind]

    kinds = {kind for kind in leaves(Player) if kind.__module__.startswith("bj_bench")}
    assert kinds == {*SEATS, Source}  # which is built into a `Program`


@dataclass(frozen=True)
class CountingSandbox(ProcessSandbox):
    name, layers, spawned = "counting", ("counting",), []

    def spawn(self, files, limits, **options):
        self.spawned.append(files)
        return super().spawn(files, limits, **options)


@needs_sandbox
def test_a_new_sandbox_plays_and_is_named_in_the_reports(write, monkeypatch):
    monkeypatch.setitem(SANDBOXES, "counting", CountingSandbox)
    results = tournament(["cautious", str(write("bot.py", CAUTIOUS))], sandbox="counting")
    assert CountingSandbox.spawned and results.sandbox == ["counting"]
    assert rows(results, "bot") == rows(results, "cautious")
    page = (results.folder / "report.html").read_text("utf-8")
    assert "--sandbox counting" in page and "players could read the decks" in page
