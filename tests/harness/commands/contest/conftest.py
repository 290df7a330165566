import pytest

from bj_bench.harness import run
from bj_bench.harness.workers.runner import InProcess
from support.uploads import stands_on

FRAGILE = """
def decide(view):
    print("PRIVATE output")
    if view.total == 11 and view.up_value > 9:
        raise ValueError("PRIVATE message")  # PRIVATE source
    return view.total < 12
"""
ROSTER = """id,name,alias
7001001,Ana Pérez,<b>Fox</b>
7001002,Ben Okoro,=Owl
7001003,Cai Wen,=Owl
7001004,Dev Rao,
7001005,Eva Novák,李雷
"""
CONFIG = """
name: The cup
decks: {count: 80, seed: PRIVATE seed}
limits: {faults: 80}
players:
  - cautious
  - {submissions: PRIVATE_export, roster: PRIVATE_roster.csv}
  - path: PRIVATE_folder/*
gates: [no_faults]
history: PRIVATE_history.json
"""
FILES = {
    "PRIVATE_export/Ana Pérez_5550001_assignsubmission_file_/PRIVATE.py": FRAGILE,
    "PRIVATE_export/Ben Okoro_5550002_assignsubmission_file_/bot.py": stands_on(15),
    "PRIVATE_export/Dev Rao_5550004_assignsubmission_file_/bot.py": stands_on(15),
    "PRIVATE_export/Gus Berg_5550007_assignsubmission_file_/bot.py": "import PRIVATE",
    "PRIVATE_folder/cautious.csv": "PRIVATE cell",
    "PRIVATE_folder/team_7001006.pdf": "",
    "PRIVATE_roster.csv": ROSTER,
    "PRIVATE.yaml": CONFIG,
}


@pytest.fixture(scope="package")
def class_run(tmp_path_factory):
    """The second run of a class, in which all that must stay private is easy to search for."""
    folder = tmp_path_factory.mktemp("class")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bj_bench.harness.commands.run.Pool", lambda _: InProcess())
        patch.setattr("bj_bench.harness.jobs.probe.Probe.is_needed", lambda _: False)
        gone = {"builtin": "random", "name": "PRIVATE leaver"}
        first = {"decks": {"count": 2}, "players": ["cautious", gone]}
        run(first, out=folder / "first", history=folder / "PRIVATE_history.json")
        return run(folder / "PRIVATE.yaml", out=folder / "PRIVATE_run")
