"""What each action gains under the casino rules, for each unit of opening bet."""

from numpy.typing import ArrayLike

from ... import events
from ...actions import DOUBLE, INSURE, SPLIT
from ...errors import InputError
from ...odds.gains import Position
from ...odds.money import action_gains
from ...odds.values import CasinoValues
from ...view import View

_STAKES = {SPLIT: 1, DOUBLE: 1, INSURE: 0.5}  # what each move adds to the stake, in opening bets


def gains_per_bet(view: View, later: ArrayLike | None) -> CasinoValues:
    if not view.actions:
        raise InputError("there is no action to value until insurance is taken or declined")
    assert view.pot is not None and view.bet is not None
    this_round = events.current_cards(view._log)
    at_stake = 1 + sum(
        bets * this_round.count(events.MOVE + move) for move, bets in _STAKES.items()
    )
    spare_bets = int((view.pot - at_stake * view.bet) // view.bet)
    hand = view.total, view.soft
    return action_gains(hand, Position.of(view), view.actions, view.splits, spare_bets)
