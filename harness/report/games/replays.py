"""Games as the JSON that `replay.js` reads. Records are arrays, which keeps the page small."""

from collections.abc import Sequence
from typing import NamedTuple

from bj_bench.engine import VALUES, Action, Round, Rules, View, hand_total

from ...analysis.decisions import Decision, hand_name
from ...analysis.insurance import insurance_gain
from ...core.calls import Call, position_id
from ...core.questions import asks_for_insurance
from .charts import pair_name

_RESULTS = {"player": 1, "croupier": -1, None: 0}
_ROOM_FOR_A_REPLY = 1500  # characters, and as many for its reasoning; `show` has the rest


class PricedDecision(NamedTuple):
    round: int
    hand: str
    action: str
    cost: float
    best: str
    values: dict[str, float]  # by action; empty where hit and stand are the only ones


class EncodedGame(NamedTuple):
    rounds: list[list[object]]  # see `encode_round`
    score: float
    forfeit: str  # the reason, or empty if the deck was not forfeited
    decisions: list[PricedDecision] | None  # None if they were not valued
    replies: list[tuple[int, int | None, str]]  # see `encode_replies`


GamesByPlayer = Sequence[tuple[str, dict[int, EncodedGame]]]  # each name, with its games by deck


class Replays(NamedTuple):
    players: GamesByPlayer
    fresh: GamesByPlayer  # the fresh decks on which a player had a fault
    rivals: list[str]  # a player is replayed beside the first of these that is not itself
    last_deck: int
    last_fresh_deck: int
    metric: str
    pot: int | None  # at the start of a game with bets
    least_bet: int


def encode_round(played: Round, rules: Rules) -> list[object]:
    """Give [hands, croupier, result, bet, gain, insurance, insurance's gain], as far as they apply.

    A hand is [cards, total, actions, gain], with the last two only under the casino's rules.
    """
    if rules.spec.has_offers:
        hands = [[*_hand(hand.cards), hand.actions, hand.gain] for hand in played.hands]
    else:
        hands = [_hand(played.player)]
    encoded: list[object] = [hands, _hand(played.croupier), _RESULTS[played.winner]]
    if played.bet:
        encoded += played.bet, played.gain
    if played.insurance:
        encoded += played.insurance, insurance_gain(played)
    return encoded


def encode_replies(
    calls: list[Call], decisions: list[Decision] | None, rounds: int
) -> list[tuple[int, int | None, str]]:
    """Give each call's round, its index among `decisions` if it is one of them, and its text.

    A game that was not valued keeps only the calls after its finished `rounds`, for a forfeit.
    """
    places = {position_id(each.view): at for at, each in enumerate(decisions or ()) if calls}
    return [
        (call.round, places.get(call.position), call.said(_ROOM_FOR_A_REPLY))
        for call in calls
        if decisions is not None or call.round > rounds
    ]


def priced(decision: Decision) -> PricedDecision:
    view, values = decision.view, decision.values
    offered = values.offered.items() if view.rules.spec.has_offers else ()
    return PricedDecision(
        decision.round,
        _subject(view),
        decision.action,
        round(decision.cost, 3),
        values.best,
        {action: round(value, 2) for action, value in offered},
    )


def _subject(view: View) -> str:
    if asks_for_insurance(view):
        return "insurance"
    return pair_name(VALUES[view.hand[0]]) if Action.SPLIT in view.actions else hand_name(view)


def _hand(cards: tuple[str, ...]) -> list[object]:
    return ["".join(cards), hand_total(cards)[0]]
