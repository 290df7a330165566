"""A class of 25, as Moodle and as Canvas export it. Each student plays, or is told what to do."""

import csv
import html
import json
from pathlib import Path

import pytest

from bj_bench.harness import run
from support.pages import read, rendered_markdown
from support.runs import needs_sandbox, player, rows, write_config
from support.uploads import notebook, stands_on, zipped

pytestmark = needs_sandbox

CHART = "hand,2,3,4,5,6,7,8,9,T,A\n" + "".join(
    f"{hands}{f',{move}' * 10}\n"
    for hands, move in (("4-12", "Dh"), ("13+", "S"), ("soft 12", "H"), ("soft 13+", "S"))
)
READS_ITS_LIMIT = "LIMIT = int(open('limit.txt').read())\n" + stands_on("LIMIT")
HELPED = "from helper import LIMIT\n" + stands_on("LIMIT")
WRITES_A_MODULE = "%%writefile helper.py\nLIMIT = 15", HELPED

# Each student's files, and the total that they stand on or a part of the reason why they cannot.
CLASS = {
    "Ana Pérez": ({"bot.py": stands_on(12)}, 12),
    "Ben Okoro": ({"BOT.PY": stands_on(13), "report.pdf": b"%PDF"}, 13),
    "Cai Wen": ({"bot.py.txt": stands_on(14)}, 14),
    "Dev Rao": ({"a1.ipynb": notebook("!pip install x\n%matplotlib inline", *WRITES_A_MODULE)}, 15),
    "Eva Novák": ({"bot.zip": zipped({"bot/player.py": HELPED, "bot/helper.py": "LIMIT=12"})}, 12),
    "Finn O'Neil": ({"main.py": HELPED, "helper.py": "LIMIT = 13"}, 13),
    "Gus Berg": ({"bot.py": READS_ITS_LIMIT, "limit.txt": "14"}, 14),
    "Hana Sato": (
        {
            "work.zip": zipped(
                {
                    "work\\src\\agent.py": READS_ITS_LIMIT,
                    "work\\src\\limit.txt": "15",
                    "work\\test_agent.py": "from src.agent import decide",
                    "__MACOSX/work/._agent.py": b"\0",
                }
            )
        },
        15,
    ),
    "Ivo Lind": ({"strategy.csv": CHART}, 13),
    "Jo March": ({"outer.zip": zipped({"inner.zip": zipped({"b.py": stands_on(14)})})}, 14),
    "Kim Lee": ({"bot.py": "def decide(view): return view.total < 15"}, 15),
    "Lou Reed": ({"bot.py": "def decide(view): return ' Hit' if view.total < 12 else 's'"}, 12),
    "Mia Wong": (
        {"bot.py": "open('bot.log', 'a').write('started')\n" + stands_on(13), "bot.log": "old"},
        13,
    ),
    "Noa Levi": ({"bot.py": stands_on(14), "model.zip": zipped({"w": ""}), "q.csv": "1,2"}, 14),
    "Oli Kask": ({"bot.py": "\ufeff" + stands_on(15).replace("\n", "\r\n")}, 15),
    "Pia Roth": ({"one.py": stands_on(12), "two.py": stands_on(13)}, "one.py and two.py; keep"),
    "Quy Tran": ({"essay.docx": b"PK"}, "(it holds essay.docx); one of its files must define"),
    "Rui Melo": ({"bot.py": stands_on(12).encode("utf-16")}, "save the source file as UTF-8"),
    "Sam Hill": ({"bot.py": "n = input()\n" + stands_on(12)}, "remove input()"),
    "Tea Maric": ({"bot.py": "import no_such_lib\n" + stands_on(12)}, "have it installed"),
    "Uma Nair": ({"bot.zip": zipped({"../bot.py": stands_on(12)})}, "leads outside it; zip"),
    "Val Rossi": ({"bot.zip": b"Rar!"}, "not a whole zip file"),
    "Wes Dunn": ({"bot.py": "def decide(view)\n    return 1"}, "correct the line that is shown"),
    "Xia Zhou": ({"README.md": "I forgot"}, "(it holds README.md)"),
    "Yas Amin": ({}, "nothing was handed in"),
}
IDS = {name: 4100 + number for number, name in enumerate(CLASS)}
LIMITS = [12, 13, 14, 15]


def in_moodle(name, file):
    return f"{name}_{IDS[name]}_assignsubmission_file_/{file}"


def in_canvas(name, file):
    late = "_LATE" * (IDS[name] % 3 == 0)
    file = file.replace(".", "-1.", 1) if IDS[name] % 2 else file
    return f"{''.join(name.lower().split()[::-1])}{late}_{IDS[name]}_90{len(file)}_{file}"


@pytest.fixture(scope="module", params=[in_moodle, in_canvas])
def results(request, tmp_path_factory):
    uploads = {
        request.param(name, file): content
        for name, (files, _) in CLASS.items()
        for file, content in files.items()
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(here := tmp_path_factory.mktemp("class"))
        patch.setattr("bj_bench.harness.jobs.probe.Probe.is_needed", lambda _: False)
        Path("export.zip").write_bytes(zipped(uploads))
        with open("students.csv", "w", newline="", encoding="utf-8") as roster:
            csv.writer(roster).writerows([("name", "id"), *IDS.items()])
        players = [
            {"builtin": "threshold", "sweep": {"limit": LIMITS}},
            {"submissions": "export.zip", "roster": "students.csv"},
        ]
        return run(write_config(players, 12, luck="ignore"), out=here / "out")


@pytest.mark.parametrize("name", CLASS)
@pytest.mark.long
def test_each_student_plays_their_own_strategy_or_is_told_why_not(results, name):
    _, expected = CLASS[name]
    if expected in LIMITS:
        assert player(results, name).fault_reports == []
        assert rows(results, name) == rows(results, f"threshold limit={expected}")
        return
    assert player(results, name).status == "did_not_play"
    for text in (html.unescape(read(results, "report.html")), rendered_markdown(results).text):
        assert expected in text.rpartition("Did not play")[2].partition(name)[2].split("\n")[0]


def test_nobody_vanishes_and_no_temporary_path_shows(results):
    assert len({str(rows(results, f"threshold limit={each}")) for each in LIMITS}) == len(LIMITS)
    stored = (results.folder / "results.json").read_text("utf-8")
    assert len(json.loads(stored)["players"]) == len(CLASS) + len(LIMITS) == 29
    assert "/bj-bench-" not in stored
    junit = html.unescape((results.folder / "junit.xml").read_text("utf-8"))
    assert all(name in junit for name in CLASS)
