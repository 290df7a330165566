"""A finished round, as players and reports see it."""

from functools import cached_property
from typing import Literal, NamedTuple

from .actions import INSURE, Action
from .cards import hand_total, is_natural
from .events import BET_LENGTH, CROUPIER_WINS, MOVE, NO_WINNER, PLAYER_WINS, TERMS, read_hands
from .payouts import (
    HALF_BET,
    NATURAL,
    NATURAL_PAYS,
    SURRENDERED,
    as_money,
    hand_payout,
    insurance_payout,
)
from .rules import CHIP

Winner = Literal["player", "croupier"] | None
WINNERS: dict[int, Winner] = {PLAYER_WINS: "player", CROUPIER_WINS: "croupier", NO_WINNER: None}


class PlayedHand(NamedTuple):
    """One of the player's hands in a finished round."""

    cards: tuple[str, ...]
    actions: tuple[Action, ...]  # empty except under the casino rules
    bet: int | None  # twice the opening bet, if it was doubled
    gain: float


class Round(NamedTuple):
    """A finished round: both sides' cards, and who won. A tied or void round has no winner."""

    player: tuple[str, ...]
    croupier: tuple[str, ...]
    winner: Winner
    bet: int | None = None

    @property
    def gain(self) -> float:
        """The change in the player's pot: an `int`, unless it ends in a half."""
        return {"player": 1, "croupier": -1, None: 0}[self.winner] * (self.bet or 0)

    @property
    def hands(self) -> tuple[PlayedHand, ...]:
        """The player's hands, in the order played. Only splitting makes more than one."""
        return (PlayedHand(self.player, (), self.bet, self.gain),)

    @property
    def insurance(self) -> float:
        """The amount staked on insurance, or 0."""
        return 0


class DetailedRound(Round):
    """A round whose moves are in the log. It stays a tuple of four, as players unpack rounds."""

    events: bytes  # without the ending
    bet: int

    @property
    def gain(self) -> float:
        insurance = insurance_payout(_result(self.croupier)) if self.insurance else 0
        halves = sum(int(2 * hand.gain) for hand in self.hands)
        return as_money(halves + insurance * self.bet // CHIP)

    @cached_property
    def hands(self) -> tuple[PlayedHand, ...]:
        return tuple(self._settled(*hand) for hand in read_hands(self.events))

    @property
    def insurance(self) -> float:
        return as_money(HALF_BET * self.bet // CHIP) if MOVE + INSURE in self.events else 0

    def _settled(self, cards: tuple[str, ...], actions: tuple[Action, ...]) -> PlayedHand:
        result = hand_total(cards)[0] if Action.SPLIT in actions else _result(cards)
        result = SURRENDERED if Action.SURRENDER in actions else result
        natural_pays = [*NATURAL_PAYS][self.events[BET_LENGTH] - TERMS]
        bet = self.bet * (2 if Action.DOUBLE in actions else 1)
        payout = hand_payout(result, _result(self.croupier), natural_pays)
        return PlayedHand(cards, actions, bet, as_money(payout * bet // CHIP))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, DetailedRound) and self.events != other.events:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Round.__hash__

    def __repr__(self) -> str:
        return f"{Round(*self)!r}"[:-1] + f", hands={self.hands}, insurance={self.insurance})"


def _result(cards: tuple[str, ...]) -> int:
    return NATURAL if is_natural(cards) else hand_total(cards)[0]
