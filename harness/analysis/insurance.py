"""The question of insurance, in the same shape as a decision about a hand."""

from enum import StrEnum
from typing import NamedTuple

from bj_bench.engine import Round
from bj_bench.engine.actions import DECLINE, INSURE
from bj_bench.engine.payouts import plain_amount


class InsuranceAnswer(StrEnum):
    INSURE = "insure"
    DECLINE = "decline"


ANSWER_OF_CODE = {INSURE: InsuranceAnswer.INSURE, DECLINE: InsuranceAnswer.DECLINE}


class InsuranceValues(NamedTuple):
    """The money to expect from the insurance alone."""

    insure: float
    decline: float = 0.0

    @property
    def offered(self) -> dict[InsuranceAnswer, float]:
        return dict(zip(InsuranceAnswer, self, strict=True))

    @property
    def best(self) -> InsuranceAnswer:
        return InsuranceAnswer.INSURE if self.insure > self.decline else InsuranceAnswer.DECLINE


def insurance_gain(played: Round) -> float:
    """Return what insurance won or lost in a finished round."""
    return plain_amount(played.gain - sum(hand.gain for hand in played.hands))
