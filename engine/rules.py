"""The rules in force: a preset, and the points that it leaves open."""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from .errors import InputError
from .specs import SHARED_SETTINGS, SPECS, RuleSpec
from .text import alternatives

CROUPIER_STANDS_ON = 17
CARDS_IN_A_DEAL = 4  # under any rule set, no round takes fewer

CHIP = 5  # every bet is a multiple of it
MAX_OPENING_POT = 100_000
MAX_BET = 10_000_000

_RANGES = {
    "pot": range(CHIP, MAX_OPENING_POT + 1),
    "max_bet": range(CHIP, MAX_BET + 1, CHIP),
    "cut_card": range(CARDS_IN_A_DEAL, 10_001),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A rule set and its settings.

    Attributes:
        preset: The rule set's name.
        top: Which end of a deck is dealt first.
        soft_17: What the croupier does on a soft 17.
        out_of_cards: Workshop only. When the croupier must draw and no card is left, whether to
            `compare` the hands as they stand or `void` the round.
        pot: Betting only, like the rest. The player's money at the start of each game.
        max_bet: The largest bet.
        cut_card: The game ends when fewer cards than this remain after a hand.
        reshuffle: Deal each hand from the whole deck, shuffled anew. A game is then one hand for
            every four cards.
    """

    preset: str = "workshop"
    top: Literal["first", "last"] = "first"
    soft_17: Literal["stand", "hit"] = "stand"
    out_of_cards: Literal["compare", "void"] = "compare"
    pot: int = 1000
    max_bet: int = 50
    cut_card: int = CARDS_IN_A_DEAL
    reshuffle: bool = False

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            choices = tuple(SPECS) if name == "preset" else get_args(setting.type)
            if expected := _unmet(name, value, choices):
                raise InputError(f"{name} must be {expected}, not {value!r}")
            if name not in self.settings() and value != setting.default:
                raise InputError(f"{name} is not a setting of the {self.preset} rules")

    @property
    def spec(self) -> RuleSpec:
        """The facts about this rule set that do not depend on its settings."""
        return SPECS[self.preset]

    @property
    def betting(self) -> bool:
        """Whether there is money on the table."""
        return self.spec.has_bets

    def settings(self) -> dict[str, Any]:
        """The preset, and the settings that apply to it."""
        return {name: getattr(self, name) for name in (*SHARED_SETTINGS, *self.spec.settings)}

    def croupier_draws(self, total: int, soft: bool) -> bool:
        """Whether the croupier must take another card."""
        if total == CROUPIER_STANDS_ON:
            return soft and self.soft_17 == "hit"
        return total < CROUPIER_STANDS_ON


def _unmet(name: str, value: Any, choices: tuple[str, ...]) -> str | None:
    """What a setting must be, if it is not."""
    if choices:
        return None if value in choices else alternatives(choices)
    if name not in _RANGES:
        return None if isinstance(value, bool) else "true or false"
    allowed = _RANGES[name]
    if isinstance(value, int) and value in allowed:
        return None
    kind = "a whole number" if allowed.step == 1 else f"a multiple of {allowed.step}"
    return f"{kind} from {allowed[0]:,} to {allowed[-1]:,}"


DEFAULT_RULES = Rules()
