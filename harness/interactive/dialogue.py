"""Questions and answers, at a terminal or through a pipe."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, TextIO, TypeVar

from bj_bench.engine import hand_total
from bj_bench.engine.text import printable

Understood = TypeVar("Understood")

_LONGEST_LINE = 200
_MOST_DIGITS = 30
# Thousands may be set off by points, commas or spaces. Cents must be zero.
_AMOUNT = re.compile(r"([+-]?)(\d+|\d{1,3}([.,])\d{3}(?:\3\d{3})*)(?:[.,]00?)?", re.ASCII)
_YES_OR_NO = dict.fromkeys(["s", "si", "y", "yes"], True) | dict.fromkeys(["n", "no"], False)


class WrongAnswerError(Exception):
    """An answer is refused. `key` names the message to show, and `figures` fill it in."""

    def __init__(self, key: str, **figures: Any) -> None:
        self.key, self.figures = key, figures


class Dialogue:
    def __init__(self, words: dict[str, str], stdin: TextIO, stdout: TextIO) -> None:
        self.words = words
        self._stdin, self._stdout = stdin, stdout

    def say(self, key: str, **figures: Any) -> None:
        self.write(self.words[key].format(**figures))

    def write(self, text: str = "", end: str = "\n") -> None:
        print(text, end=end, file=self._stdout, flush=True)

    def ask(self, key: str, understand: Callable[[str], Understood], **figures: Any) -> Understood:
        """Ask until the answer is understood. Raise EOFError if the input ends."""
        while True:
            self.write(self.words[key].format(**figures), end=" ")
            answer = self._read_line()
            if not self._stdin.isatty():  # a terminal would have echoed it
                self.write(printable(answer))
            try:
                return understand(answer)
            except WrongAnswerError as wrong:
                self.say(wrong.key, **wrong.figures)

    def show_hand(self, owner: str, cards: tuple[str, ...]) -> None:
        can_draw_boxes = "utf" in (self._stdout.encoding or "utf").lower()
        top, side, bottom = ("┌──┐", "│", "└──┘") if can_draw_boxes else ("+--+", "|", "+--+")
        faces = "".join(f"{side}{card:>2}{side}" for card in cards)
        self.write(f"{'':10}{top * len(cards)}")
        self.write(f"{self.words[owner]:10}{faces} = {hand_total(cards)[0]}")
        self.write(f"{'':10}{bottom * len(cards)}")

    def _read_line(self) -> str:
        line = rest = self._stdin.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = self._stdin.readline(2**16)
        return line.replace("\ufeff", "").strip()


def plain(answer: str) -> str:
    """Put an answer in lower case, and drop its accents and any final full stop."""
    letters = unicodedata.normalize("NFKD", answer.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).rstrip(".")


def amount(answer: str) -> int:
    """Parse a whole sum of money, such as `$1.000`, `1,000` or `1000`."""
    if not (found := _AMOUNT.fullmatch(re.sub(r"[\s$]", "", answer))):
        raise WrongAnswerError("not an amount")
    if len(digits := re.sub(r"\D", "", found[2])) > _MOST_DIGITS:
        raise WrongAnswerError("too many digits", most=_MOST_DIGITS)
    return int(found[1] + digits)


def yes_or_no(answer: str) -> bool:
    if plain(answer) not in _YES_OR_NO:
        raise WrongAnswerError("not yes or no")
    return _YES_OR_NO[plain(answer)]
