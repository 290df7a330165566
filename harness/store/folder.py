"""A run's folder. A run is written apart, and takes its place only when it is whole."""

import json
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.text import printable_lines
from bj_bench.engine.transcript import BETWEEN_GAMES

from ..core.files import write_text
from ..core.limits import MAX_OUTPUT
from ..core.results import Results
from ..tournament.convergence import Convergence
from ..tournament.plan import Plan
from ..tournament.scorekeeper import ScoreKeeper
from ..tournament.tournament import ScoredBatch
from . import decks_csv
from .checkpoint import open_checkpoint
from .database import Database
from .layout import (
    CHECKPOINT,
    DATABASE,
    DECKS_CSV,
    LOG,
    OUTPUT,
    RESULTS,
    TRANSCRIPTS,
    UNFINISHED,
    deck_file_name,
    run_files,
)
from .locating import RunStart
from .run_log import logging_to


class RunFolder:
    def __init__(self, path: Path, plan: Plan, *, overwrite: bool, resume: bool) -> None:
        """Claim the folder until it is closed. Only a run's own files are ever removed from it."""
        self.path = path
        self._unfinished = path / UNFINISHED
        self._plan = plan
        self._finished = False
        self._database = Database(self._unfinished / DATABASE)

        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: is a file, not a folder")
        path.mkdir(parents=True, exist_ok=True)
        self._unfinished.mkdir(exist_ok=True)
        self.checkpoint = open_checkpoint(self._unfinished / CHECKPOINT, emptied=overwrite)
        begun = self._can_be_resumed()
        if not (overwrite or (resume and begun)) and (begun or run_files(path)):
            self.close()
            what, option = ("an unfinished run", "--resume or ") if begun else ("a run", "")
            raise InputError(
                f"{path}: already holds {what}; choose another, or pass {option}--overwrite"
            )
        if not (resume and begun):
            self.checkpoint.clear()

    def begin(self, start: RunStart) -> None:
        """All but the log is written from the first deck, even when the run is resumed."""
        self.checkpoint.upgrade()
        _remove_run(self._unfinished, keep_log=self._can_be_resumed())
        if not self._can_be_resumed():
            self.checkpoint.add_note("start", start)
        self._write(DECKS_CSV, decks_csv.HEADER, mode="x")
        self._database.create(self.checkpoint.note("start"))

    def close(self) -> None:
        is_spent = False
        with suppress(InputError):  # a full disk: whatever it holds must be kept
            is_spent = self._finished or not self._can_be_resumed()
        self.checkpoint.close()
        if is_spent:
            with suppress(OSError):
                self.checkpoint.path.unlink()
                self._unfinished.rmdir()

    def logging(self) -> AbstractContextManager[None]:
        return logging_to(self._unfinished / LOG)

    def add_moves(self, first_deck: int, player: int, record: MoveRecord) -> None:
        self._database.add_moves(first_deck, player, record)

    def add_batch(self, batch: ScoredBatch) -> None:
        first_deck, decks, scores = batch
        indexes = range(first_deck - 1, first_deck - 1 + len(decks))
        self._database.add_batch(indexes, decks if self._plan.decks.paths else None)
        for rows in decks_csv.rows(first_deck, scores):
            self._write(DECKS_CSV, rows, mode="a")
        by_deck = zip(*(player.transcripts for player in scores.values()), strict=True)
        for number, transcripts in enumerate(by_deck, start=first_deck):
            name = deck_file_name(number, self._plan.transcripts)
            self._write(f"{TRANSCRIPTS}/{name}", BETWEEN_GAMES.join(transcripts))

    def write_outputs(self, outputs: dict[str, bytearray]) -> dict[str, str]:
        """Write what the players printed. Return the file of each that printed anything."""
        files = {}
        for number, (player, printed) in enumerate(outputs.items(), start=1):
            if printed:
                files[player] = f"{OUTPUT}/player_{number}.txt"
                cut = "\n[the rest was not kept]\n" if len(printed) == MAX_OUTPUT else ""
                self._write(files[player], printable_lines(printed.decode(errors="replace")) + cut)
        return files

    def add_totals(self, keepers: list[ScoreKeeper], convergence: Convergence) -> None:
        estimates = convergence.estimates()
        self._database.add_totals(
            [each.usage.seconds for each in keepers],
            [estimates.get(each.entrant.name, []) for each in keepers],
        )

    def finish(self, results: Results, write_reports: Callable[[Results], object]) -> None:
        write_reports(replace(results, folder=self._unfinished))
        self._write(RESULTS, json.dumps(results.as_json(), indent=2) + "\n")
        _remove_run(self.path)
        for file in reversed(run_files(self._unfinished)):
            target = self.path / file.relative_to(self._unfinished)
            target.parent.mkdir(exist_ok=True)
            if target.parent == self.path:
                _flush(file)
            file.replace(target)
        _remove_run(self._unfinished)
        self._finished = True

    def _can_be_resumed(self) -> bool:
        return self.checkpoint.note("start") is not None

    def _write(self, name: str, text: str, mode: str = "w") -> None:
        file = self._unfinished / name
        file.parent.mkdir(parents=True, exist_ok=True)
        write_text(file, text, mode)


def _flush(file: Path) -> None:
    """It must be on the disk before the means to make it again are deleted."""
    with file.open("ab") as stream:
        os.fsync(stream.fileno())


def _remove_run(folder: Path, *, keep_log: bool = False) -> None:
    for file in run_files(folder):
        if not (keep_log and file.name == LOG):
            file.unlink()
    for name in (TRANSCRIPTS, OUTPUT):
        with suppress(OSError):  # it is absent, or holds files of the user's
            (folder / name).rmdir()
