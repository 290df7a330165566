"""`calls.jsonl`: every call to a language model. A resumed run finds its answers here."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter

from ..core.calls import Call
from ..core.files import write_text
from .layout import CALLS


class CallFile:
    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / CALLS, threading.Lock()

    def __iter__(self) -> Iterator[Call]:
        """Yield the calls in the order in which they were answered, less any damaged line."""
        adapter = TypeAdapter(Call)
        with suppress(FileNotFoundError), self._path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError):
                    yield adapter.validate_json(line)

    def reopened(self) -> list[Call]:
        """Return the calls so far, and remove a last line that a kill left unfinished."""
        with suppress(FileNotFoundError), self._path.open("r+b") as lines:
            lines.truncate(sum(len(line) for line in lines if line.endswith(b"\n")))
        return list(self)

    def by_game(self) -> dict[tuple[str, int], list[Call]]:
        """Return the calls by player and deck."""
        games: dict[tuple[str, int], list[Call]] = {}
        for call in self:
            games.setdefault((call.player, call.deck), []).append(call)
        return games

    def add(self, call: Call) -> None:
        with self._lock:
            write_text(self._path, json.dumps(asdict(call)) + "\n", "a")
