"""`run.log`: every log record of a run, the workers' too."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bj_bench.engine.text import printable


class _LogFile(logging.FileHandler):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is reported by the next result that cannot be written."""


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    logger, handler = logging.getLogger("bj_bench"), _LogFile(file, encoding="utf-8")
    level = logger.level
    handler.setFormatter(logging.Formatter("%(asctime)s %(processName)s %(levelname)s %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(min(logger.getEffectiveLevel(), logging.INFO))
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        with suppress(OSError):
            handler.close()
