"""`run.log`: every log record of a run, the workers' too."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from bj_bench.engine.text import printable

_current: ContextVar[logging.Handler] = ContextVar("the log file of the run in hand")
_lock = threading.Lock()


class _LogFile(logging.FileHandler):
    callers_level = logging.NOTSET  # the logger's own, to be put back after the last run

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is reported by the next result that cannot be written."""


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    """Log this run to a file. Runs in other threads keep their records to their own files."""
    handler = _LogFile(file, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(processName)s %(levelname)s %(message)s"))
    handler.addFilter(lambda _: _current.get(None) is handler)
    logger, token = logging.getLogger("bj_bench"), _current.set(handler)
    with _lock:
        handler.callers_level = next((each.callers_level for each in _open(logger)), logger.level)
        logger.addHandler(handler)
        logger.setLevel(min(logger.getEffectiveLevel(), logging.INFO))
    try:
        yield
    finally:
        _current.reset(token)
        with _lock:
            # A new list: another run's thread may be going through the old one.
            logger.handlers = [each for each in logger.handlers if each is not handler]
            if not _open(logger):
                logger.setLevel(handler.callers_level)
        with suppress(OSError):
            handler.close()


def _open(logger: logging.Logger) -> list[_LogFile]:
    return [handler for handler in logger.handlers if isinstance(handler, _LogFile)]
