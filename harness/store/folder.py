"""A run's folder. A run is written apart, and takes its place only when it is whole."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from bj_bench.engine import InputError

from ..core.files import as_folder, flush, write_text
from ..core.results import Results
from ..tournament.plan import Plan
from .checkpoint import open_checkpoint
from .fingerprint import fingerprint
from .layout import (
    CALLS,
    CHECKPOINT,
    CONFIRMATION,
    LOG,
    OUTPUT,
    RESULTS,
    TRANSCRIPTS,
    UNFINISHED,
    run_files,
)
from .locating import RunStart
from .run_log import logging_to
from .stage import StageWriter


class RunFolder:
    def __init__(self, path: Path, *, overwrite: bool, resume: bool) -> None:
        """Claim the folder until it is closed. Only a run's own files are ever removed from it."""
        self.path = path
        self._unfinished = path / UNFINISHED
        self._finished = False

        as_folder(path).mkdir(parents=True, exist_ok=True)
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
        """Clear the way: a resumed run writes all but its log and its calls again."""
        self.checkpoint.upgrade()
        _remove_run(self._unfinished, keep_logs=self._can_be_resumed())
        if not self._can_be_resumed():
            self.checkpoint.add_note("start", start)

    def start(self) -> RunStart:
        """Return how the run first began, exactly as stored: its id in a history hashes this."""
        return RunStart(*self.checkpoint.note("start"))

    def writer(self, plan: Plan, *, confirming: bool) -> StageWriter:
        start = self.start().upgraded()
        if not confirming:
            return StageWriter(self._unfinished, plan, start)
        own = fingerprint(plan, start.fingerprint["sandbox"])
        return StageWriter(self._unfinished / CONFIRMATION, plan, start._replace(fingerprint=own))

    def close(self) -> None:
        is_spent = False
        with suppress(InputError):  # on a full disk, keep whatever the checkpoint holds
            is_spent = self._finished or not self._can_be_resumed()
        self.checkpoint.close()
        if is_spent:
            with suppress(OSError):
                self.checkpoint.path.unlink()
                self._unfinished.rmdir()

    def logging(self) -> AbstractContextManager[None]:
        return logging_to(self._unfinished / LOG)

    def finish(self, results: Results, write_reports: Callable[[Results], object]) -> Results:
        """Move the run into its place. Return the results, with the folders that they are in."""
        write_reports(draft := _moved(results, self._unfinished))
        for stage in filter(None, (draft.confirmation, draft)):
            write_text(stage.folder / RESULTS, json.dumps(stage.as_json(), indent=2) + "\n")
        _remove_run(self.path)
        for file in reversed(run_files(self._unfinished)):
            target = self.path / file.relative_to(self._unfinished)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file.parent.name not in (TRANSCRIPTS, OUTPUT):
                flush(file)  # before the checkpoint is deleted
            file.replace(target)
        _remove_run(self._unfinished)
        self._finished = True
        return _moved(results, self.path)

    def _can_be_resumed(self) -> bool:
        return self.checkpoint.note("start") is not None


def _moved(results: Results, folder: Path) -> Results:
    confirmation = results.confirmation and _moved(results.confirmation, folder / CONFIRMATION)
    return replace(results, folder=folder, confirmation=confirmation)


def _remove_run(folder: Path, *, keep_logs: bool = False) -> None:
    for file in run_files(folder):
        if not (keep_logs and file.name in (LOG, CALLS)):
            file.unlink()
    for name in (TRANSCRIPTS, OUTPUT, f"{CONFIRMATION}/{OUTPUT}", CONFIRMATION):
        with suppress(OSError):  # it is absent, or holds files of the user's
            (folder / name).rmdir()
