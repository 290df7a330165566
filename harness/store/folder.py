"""A run's folder. A run is written apart, and takes its place only when it is whole."""

import json
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.text import printable_lines
from bj_bench.engine.transcript import BETWEEN_GAMES
from bj_bench.harness.config.plan import Plan
from bj_bench.harness.contest import Batch
from bj_bench.harness.limits import MAX_OUTPUT
from bj_bench.harness.results import Results
from bj_bench.harness.settling import Settling
from bj_bench.harness.standing import Standing
from bj_bench.harness.store import database, decks_csv, progress
from bj_bench.harness.store.claims import UNFINISHED, Start
from bj_bench.harness.store.run_log import logging_to

_REPORTS = ("report.html", "leaderboard.md", "junit.xml", "badge.svg")
_FILES = ("results.json", "decks.csv", database.FILE, "run.log", *_REPORTS)


def deck_file_name(number: int, last: int) -> str:
    """A name that sorts in deck order."""
    return f"deck_{number:0{len(str(last))}}.txt"


def deck_files_in(folder: Path) -> list[Path]:
    return _numbered_files(folder, "deck")


def write_whole(path: Path, text: str) -> None:
    """Replace a file, or leave it as it was."""
    draft = path.with_name(f".{path.name}.new")
    try:
        _write(draft, text)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(file: Path, text: str, mode: str = "w") -> None:
    try:
        with file.open(mode, encoding="utf-8", newline="") as stream:
            stream.write(text)
    except OSError as error:
        error.filename = str(file)  # a full disk does not say
        raise


class RunFolder:
    def __init__(self, path: Path, plan: Plan, *, overwrite: bool, resume: bool) -> None:
        """Claim the folder until it is closed. Only a run's own files are ever removed from it."""
        self.path = path
        self._unfinished = path / UNFINISHED
        self._plan = plan
        self._database = database.Database(self._unfinished / database.FILE)

        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: is a file, not a folder")
        path.mkdir(parents=True, exist_ok=True)
        self._unfinished.mkdir(exist_ok=True)
        self.progress = progress.ProgressStore(self._unfinished / progress.FILE)
        self._can_be_resumed = begun = self.progress.note("start") is not None
        if not (overwrite or (resume and begun)) and (begun or _run_files(path)):
            self.close()
            what, option = ("an unfinished run", "--resume or ") if begun else ("a run", "")
            raise InputError(
                f"{path}: already holds {what}; choose another, or pass {option}--overwrite"
            )
        if not (resume and begun):
            self.progress.clear()
            self._can_be_resumed = False

    def begin(self, start: Start) -> None:
        """All but the log is written from the first deck, even when the run is resumed."""
        _remove_run(self._unfinished, keep_log=self._can_be_resumed)
        if not self._can_be_resumed:
            self.progress.add_note("start", start)
            self._can_be_resumed = True
        self._write("decks.csv", decks_csv.HEADER, mode="x")
        self._database.create(self.progress.note("start"))

    def close(self) -> None:
        self.progress.close()
        if not self._can_be_resumed:
            with suppress(OSError):
                self.progress.path.unlink()
                self._unfinished.rmdir()

    def logging(self) -> AbstractContextManager[None]:
        return logging_to(self._unfinished / "run.log")

    def add_batch(self, batch: Batch) -> None:
        first_deck, decks, scores = batch
        indexes = range(first_deck - 1, first_deck - 1 + len(decks))
        records = [player.record for player in scores.values()]
        self._database.add(indexes, decks if self._plan.decks.paths else None, records)
        self._write("decks.csv", decks_csv.rows(first_deck, scores), mode="a")
        by_deck = zip(*(player.transcripts for player in scores.values()), strict=True)
        for number, transcripts in enumerate(by_deck, start=first_deck):
            name = deck_file_name(number, self._plan.transcripts)
            self._write(f"transcripts/{name}", BETWEEN_GAMES.join(transcripts))

    def write_outputs(self, outputs: dict[str, bytearray]) -> dict[str, str]:
        """Write what the players printed. Return the file of each that printed anything."""
        files = {}
        for number, (player, printed) in enumerate(outputs.items(), start=1):
            if printed:
                files[player] = f"output/player_{number}.txt"
                cut = "\n[the rest was not kept]\n" if len(printed) == MAX_OUTPUT else ""
                self._write(files[player], printable_lines(printed.decode(errors="replace")) + cut)
        return files

    def add_course(self, standings: list[Standing], settling: Settling) -> None:
        estimates = settling.estimates()
        self._database.add_course(
            [each.usage.seconds for each in standings],
            [estimates.get(each.entrant.name, []) for each in standings],
        )

    def finish(self, results: Results, write_reports: Callable[[Results], object]) -> None:
        write_reports(replace(results, folder=self._unfinished))
        self._write("results.json", json.dumps(results.as_json(), indent=2) + "\n")
        _remove_run(self.path)
        for file in reversed(_run_files(self._unfinished)):
            target = self.path / file.relative_to(self._unfinished)
            target.parent.mkdir(exist_ok=True)
            if target.parent == self.path:
                _flush(file)
            file.replace(target)
        _remove_run(self._unfinished)
        self._can_be_resumed = False

    def _write(self, name: str, text: str, mode: str = "w") -> None:
        file = self._unfinished / name
        file.parent.mkdir(parents=True, exist_ok=True)
        _write(file, text, mode)


def _run_files(folder: Path) -> list[Path]:
    """A run's own files. `results.json` is first to go and last to come: it marks a whole run."""
    files = [folder / name for name in _FILES if (folder / name).exists()]
    files += deck_files_in(folder / "transcripts")
    return files + _numbered_files(folder / "output", "player")


def _flush(file: Path) -> None:
    """It must be on the disk before the means to make it again are deleted."""
    with file.open("ab") as stream:
        os.fsync(stream.fileno())


def _remove_run(folder: Path, *, keep_log: bool = False) -> None:
    for file in _run_files(folder):
        if not (keep_log and file.name == "run.log"):
            file.unlink()
    for name in ("transcripts", "output"):
        with suppress(OSError):  # it is absent, or holds files of the user's
            (folder / name).rmdir()


def _numbered_files(folder: Path, prefix: str) -> list[Path]:
    files = folder.glob(f"{prefix}_*.txt")
    return sorted(file for file in files if re.fullmatch(rf"{prefix}_\d+", file.stem))
