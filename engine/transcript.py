"""A game as text, in the workshop's required format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from numbers import Real

from .cards import hand_total
from .errors import check_type
from .payouts import plain_amount
from .rounds import DetailedRound, Round, Winner
from .rules import Rules
from .text import printable

BETWEEN_GAMES = "==========\n"
_ENDINGS = {"player": "Player win", "croupier": "Croupier win", None: "No winner"}


def transcript(
    player: str, rounds: Iterable[Round], *, forfeit: str | None = None, pot: float = Rules.pot
) -> str:
    """Write one game's rounds as the text that `bj-bench play` prints.

    Args:
        forfeit: The reason, if the game was given up unfinished.
        pot: The opening pot, if the rounds have bets. By default it is the rule set's.
    """
    check_type("player", player, str, "text")
    check_type("rounds", rounds, Iterable, "a list of rounds")
    check_type("forfeit", forfeit, (str, type(None)), "text or None")
    check_type("pot", pot, (int, Real), "a number")
    rounds = tuple(rounds)
    if pot is Rules.pot and any(isinstance(played, DetailedRound) for played in rounds):
        pot = Rules(preset="casino").pot
    lines = [f"[Game started with player: {printable(player)}]"]
    score: Counter[Winner] = Counter()
    for played in rounds:
        check_type("each item of rounds", played, Round, "a Round")
        score[played.winner] += 1
        ending = "Tie" if played.bet and not played.winner else _ENDINGS[played.winner]
        shown = [
            *_players_lines(played),
            f"Croupier: {hand_text(played.croupier)}",
            f"[End round: {ending} ({score['player']} : {score['croupier']})]",
        ]
        pot = plain_amount(pot + played.gain)
        lines += [f"Bet: {played.bet}", *shown, f"Pot: {pot}"] if played.bet else shown
    if forfeit is not None:
        lines.append(f"[Deck forfeited: {printable(forfeit)}]")
    return "\n".join([*lines, "[Game over]\n"])


def _players_lines(played: Round) -> Iterator[str]:
    if played.insurance:
        yield f"Insurance: {played.insurance}"
    for hand in played.hands:
        yield f"Player: {hand_text(hand.cards)}"
        if hand.actions:
            yield f"Action: {', '.join(hand.actions)}"


def hand_text(cards: tuple[str, ...]) -> str:
    total, _ = hand_total(cards)
    return f"{', '.join(cards)} : {total}"
