"""Gradescope's `submission_metadata.yml`, which says who handed in each folder."""

import re
from datetime import datetime
from pathlib import Path

import yaml
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from .layouts import Author, composed

MAX_MB = 256
MAX_MB_OF_NAMES = 2

# Nearly all of the file is the autograder's output, which is slow to parse and may hold any byte.
_UNUSED = re.compile(r"^  :(?:results|history):.*\n(?:(?:   |  -).*\n|\s*?\n)*+", re.MULTILINE)
_DOCUMENT_MARK = re.compile(r"^(?:---|\.\.\.) *$", re.MULTILINE)  # may stand between submissions
_NULLS = ("~", "null")


class _Submitter(BaseModel):
    name: str = Field("", alias=":name")
    sid: str = Field("", alias=":sid")
    email: str = Field("", alias=":email")


class _Submission(BaseModel):
    submitters: list[_Submitter] | str = Field("", alias=":submitters")  # text, if it is empty
    created_at: str = Field("", alias=":created_at")

    @property
    def time(self) -> float:
        try:
            return datetime.fromisoformat(re.sub(" (?=[Z+-])", "", self.created_at)).timestamp()
        except (ValueError, OverflowError, OSError):
            return 0


def authors_in(metadata: Path) -> dict[str, list[Author]]:
    """Map each submission's folder to its authors, from the earliest submission to the latest."""
    submissions = sorted(_read(metadata).items(), key=lambda pair: pair[1].time)
    known: dict[tuple[str, ...], Author] = {}
    authors: dict[str, list[Author]] = {}
    for folder, submission in submissions:
        authors[folder] = []
        for each in [] if isinstance(submission.submitters, str) else submission.submitters:
            name, sid, email = ("" if e in _NULLS else e.strip() for e in dict(each).values())
            author = Author(composed(name) or email or sid or folder, sid or email, email)
            key = (author.name, author.id, email) if author.id else (folder, author.name)
            authors[folder].append(known.setdefault(key, author))
    return authors


def _read(metadata: Path) -> dict[str, _Submission]:
    text = read_text(metadata, max_mb=MAX_MB, errors="replace").replace("\r\n", "\n") + "\n"
    text = _DOCUMENT_MARK.sub("", _UNUSED.sub(lambda found: "\n" * found[0].count("\n"), text))
    if len(text) - text.count("\n") > MAX_MB_OF_NAMES * 2**20:
        raise InputError(f"{metadata}: over the limit of {MAX_MB_OF_NAMES} MB, without its results")
    try:
        data = yaml.load(text, yaml.BaseLoader)  # all is text, so an id keeps its leading zeros
        return TypeAdapter(dict[str, _Submission]).validate_python(data or {})
    except yaml.MarkedYAMLError as error:
        place = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
    except (yaml.YAMLError, ValidationError, RecursionError):
        place = ""
    raise InputError(f"{metadata}{place}: not as Gradescope writes it; export the class again")
