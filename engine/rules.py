"""The rules in force: a preset, and the points that it leaves open."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from bj_bench.engine.errors import InputError

CROUPIER_STANDS_ON = 17
CARDS_IN_A_DEAL = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A rule set and its settings.

    Attributes:
        preset: The rule set.
        top: Which end of a deck is dealt first.
        soft_17: What the croupier does on a soft 17.
        out_of_cards: When the croupier must draw and no card is left, whether to `compare` the
            hands as they stand or `void` the round.
    """

    preset: Literal["workshop"] = "workshop"
    top: Literal["first", "last"] = "first"
    soft_17: Literal["stand", "hit"] = "stand"
    out_of_cards: Literal["compare", "void"] = "compare"

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, choices = getattr(self, setting.name), get_args(setting.type)
            if value not in choices:
                allowed = " or ".join(map(repr, choices))
                raise InputError(f"{setting.name} must be {allowed}, not {value!r}")

    def describe(self) -> str:
        """As a config would spell them out."""
        return ", ".join(f"{each.name}: {getattr(self, each.name)}" for each in fields(self))

    def croupier_draws(self, total: int, soft: bool) -> bool:
        """Whether the croupier must take another card."""
        if total == CROUPIER_STANDS_ON:
            return soft and self.soft_17 == "hit"
        return total < CROUPIER_STANDS_ON


DEFAULT_RULES = Rules()
