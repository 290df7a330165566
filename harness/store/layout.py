"""The names of the files in a run's folder, and in a folder of grades."""

import re
from pathlib import Path

RESULTS, DECKS_CSV, DATABASE, LOG = "results.json", "decks.csv", "run.sqlite", "run.log"
PAGE, MARKDOWN, JUNIT, BADGE = "report.html", "leaderboard.md", "junit.xml", "badge.svg"
CALLS = "calls.jsonl"
TRANSCRIPTS, OUTPUT = "transcripts", "output"  # folders
CONFIRMATION = "confirmation"  # a run's folder within the run's, with no reports

GRADES, GRADES_CSV, GRADES_PAGE = "grades.json", "grades.csv", "grades.html"  # from `grade`
FEEDBACK = "feedback"  # a folder beside those

UNFINISHED = "unfinished"  # the folder in which a run is written
CHECKPOINT = "progress.sqlite"  # in that folder


def deck_file_name(number: int, last: int) -> str:
    """Pad the number with zeros, so that the names sort in deck order."""
    return f"deck_{number:0{len(str(last))}}.txt"


def output_file(player: int) -> str:
    return f"{OUTPUT}/player_{player}.txt"


def deck_files_in(folder: Path) -> list[Path]:
    return _numbered_files(folder, "deck")


def run_files(folder: Path) -> list[Path]:
    """List a run's files. `RESULTS` marks a whole run: delete it first, and move it in last."""
    return _stage_files(folder) + _stage_files(folder / CONFIRMATION)


def _stage_files(folder: Path) -> list[Path]:
    names = RESULTS, DECKS_CSV, DATABASE, LOG, CALLS, PAGE, MARKDOWN, JUNIT, BADGE
    files = [folder / name for name in names if (folder / name).exists()]
    return files + deck_files_in(folder / TRANSCRIPTS) + _numbered_files(folder / OUTPUT, "player")


def _numbered_files(folder: Path, prefix: str) -> list[Path]:
    files = folder.glob(f"{prefix}_*.txt")
    return sorted(file for file in files if re.fullmatch(rf"{prefix}_\d+", file.stem))
