"""The marks, and each entrant's own page."""

import csv
import html
import re
import shutil
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import write_feedback
from bj_bench.harness.core.files import file_stems
from support.runs import bj_bench, needs_sandbox, player
from support.surface import RELEASE


def marks(folder):
    with Path(folder, "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["player"]: row for row in csv.DictReader(sheet)}


@needs_sandbox
def test_every_entrant_has_a_row_and_a_page_of_their_own(class_run):
    done = bj_bench("feedback", class_run.folder, "--out", "out")
    assert (done.returncode, done.stderr) == (0, "")
    rows = marks("out")
    assert [int(row["number"]) for row in rows.values()] == [e.number for e in class_run.players]
    pages = {name: Path("out", row["feedback"]).read_text("utf-8") for name, row in rows.items()}

    fox, row = player(class_run, "<b>Fox</b>"), rows["<b>Fox</b>"]
    assert (row["id"], row["name"], row["status"]) == ("7001001", "Ana Pérez", fox.status)
    assert (row["score"], row["faults"]) == (f"{fox.adjusted:.4f}", str(fox.faults))
    assert float(row["shortfall"]) == pytest.approx(4.53071 - fox.adjusted, abs=1e-4)
    assert rows["'=Owl (7001002)"]["rank"] == rows["Dev Rao"]["rank"] != ""
    absent = rows["李雷"]
    assert [absent[key] for key in ("rank", "score", "status")] == ["", "", "did_not_play"]
    assert absent["note"].startswith(
        "nothing was handed in under this name"
    )  # as Gus is a stranger
    assert absent["feedback"] == "entrants/李雷.html"
    assert "nothing was handed in" in pages["李雷"]
    assert (absent["faults"], absent["flags"], rows["Gus Berg"]["faults"]) == ("0", "", "1")
    assert [rows[e]["public_name"] for e in ("Dev Rao", "Gus Berg")] == ["entrant", "entrant (2)"]
    assert "you are <b>entrant (2)</b>" in pages["Gus Berg"]

    own = pages.pop("<b>Fox</b>")
    assert "<b>Fox" not in own and fox.faults > 1
    for text in ("PRIVATE message", "PRIVATE source", "PRIVATE output", "short of perfect"):
        assert text in own
    for fault in fox.fault_reports[:5]:  # a page lists five for each cause
        place = rf"Deck {fault.deck}(</a>)?, round {fault.round}"
        assert re.search(rf"{place}, holding [\d, ]+ \(11\) against (10|[JQKA])<", own)
    assert re.search(r"hits hard (1\d (or|to) )?14", pages["Dev Rao"])
    assert "Owl" not in pages["Dev Rao"]
    for page in map(html.unescape, pages.values()):
        assert not any(text in page for text in ("Fox", "PRIVATE message", class_run.seed))


@pytest.mark.long
def test_only_its_own_files_are_replaced_and_only_when_asked(write):
    for name in ("betting", "files"):
        shutil.copytree(RELEASE / "runs" / name, name)
    write_feedback("files", "out")
    with pytest.raises(InputError, match=r"already holds marks; .* --overwrite"):
        write_feedback("betting", "out")
    mine = write("out/entrants/mine.html", "")
    _, *pages = write_feedback("betting", "out", overwrite=True)
    assert set(Path("out/entrants").iterdir()) == {*pages, mine}
    assert min(float(row["low"]) for row in marks("out").values()) < 0  # and is not made text

    write("site/standings.json", "")
    with pytest.raises(InputError, match="part of a public site"):
        write_feedback("betting", "site/all/marks")


def test_file_names_keep_their_letters_and_stay_apart():
    stems = {
        "Ana Pe\u0301rez": "Ana_Pérez",
        "ANA PÉREZ": "ANA_PÉREZ_2",
        "हिन्दी": "हिन्दी",
        "../../x": "x",
        "con": "con_2",
        "🙂": "entrant",
        "字" * 100: "字" * 40,
    }
    assert list(file_stems(stems)) == list(stems.values())
