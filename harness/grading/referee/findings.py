"""What can be wrong with a transcript."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, order=True)
class Finding:
    line: int  # from 1
    kind: str  # a code that scripts can rely on
    problem: str  # in words; the same for every instance of one mistake
    expected: str
    found: str


ShownWinner = Literal["player", "croupier", "nobody"]


NO_GAME = Finding(1, "no_game", "no game is shown", "a transcript", "none")
