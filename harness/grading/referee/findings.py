"""What can be wrong with a transcript."""

from dataclasses import dataclass
from typing import Literal

FindingKind = Literal[
    "card", "deck", "total", "winner", "score", "croupier_draws", "croupier_stops", "player_draws",
    "not_cautious", "ends_early", "ends_late", "incomplete", "no_game", "games", "name", "bet",
    "pot", "wording", "extra_line", "missing_line",
]  # fmt: skip


@dataclass(frozen=True, order=True)
class Finding:
    line: int  # from 1
    kind: FindingKind  # a code that scripts can rely on
    problem: str  # in words; the same for every instance of one mistake
    expected: str
    found: str


ShownWinner = Literal["player", "croupier", "nobody"]
BETS_GAINED = {"player": 1, "croupier": -1, "nobody": 0}  # by the player, for each winner

NO_GAME = Finding(1, "no_game", "no game is shown", "a transcript", "none")
