"""A game as text, in the workshop's required format."""

from collections import Counter
from collections.abc import Iterable

from bj_bench.engine.cards import hand_total
from bj_bench.engine.events import Round, Winner
from bj_bench.engine.text import printable

BETWEEN_GAMES = "==========\n"
_ENDINGS = {"player": "Player win", "croupier": "Croupier win", None: "No winner"}


def transcript(player: str, rounds: Iterable[Round], *, forfeit: str | None = None) -> str:
    """One game's transcript. `forfeit` is the reason, if the game was given up unfinished."""
    lines = [f"[Game started with player: {printable(player)}]"]
    score: Counter[Winner] = Counter()
    for played in rounds:
        score[played.winner] += 1
        lines += [
            f"Player: {_hand(played.player)}",
            f"Croupier: {_hand(played.croupier)}",
            f"[End round: {_ENDINGS[played.winner]} ({score['player']} : {score['croupier']})]",
        ]
    if forfeit is not None:
        lines.append(f"[Deck forfeited: {printable(forfeit)}]")
    return "\n".join([*lines, "[Game over]\n"])


def _hand(cards: tuple[str, ...]) -> str:
    total, _ = hand_total(cards)
    return f"{', '.join(cards)} : {total}"
