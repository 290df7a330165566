"""Games in the form that `replay.js` reads."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_bench.engine import Round, hand_total

from ...analysis.decisions import Decision, hand_name

_RESULTS = {"player": "W", "croupier": "L", None: "N"}


class PricedDecision(NamedTuple):
    round: int
    hand: str
    action: str
    cost: float
    best: str


class EncodedGame(NamedTuple):
    rounds: str  # joined by "/"; each is such as "85 13 AT 21 L", and then any bet
    score: int
    forfeit: str  # why, if it was forfeited
    decisions: list[PricedDecision] | None  # None if they were not valued


class Replays(NamedTuple):
    players: list[tuple[str, dict[int, EncodedGame]]]  # each name, with its games by deck
    last_deck: int  # of the run
    metric: str
    pot: int | None  # at the start of a game with bets


def encode_rounds(rounds: Iterable[Round]) -> str:
    return "/".join(map(_encode_round, rounds))


def priced(decision: Decision) -> PricedDecision:
    hand, cost = hand_name(decision.view), round(decision.cost, 3)
    return PricedDecision(decision.round, hand, decision.action, cost, decision.values.best)


def _encode_round(played: Round) -> str:
    hands = (played.player, played.croupier)
    words = [f"{''.join(hand).replace('10', 'T')} {hand_total(hand)[0]}" for hand in hands]
    return " ".join([*words, _RESULTS[played.winner], str(played.bet or "")]).rstrip()
