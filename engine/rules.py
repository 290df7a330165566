"""The rules in force: a preset, and the points that it leaves open."""

import math
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from .errors import InputError, wrong_type
from .specs import SPECS, RuleSpec
from .text import alternatives, counted

CROUPIER_STANDS_ON = 17
CARDS_IN_A_DEAL = 4  # under any rule set, no round takes fewer
_CARDS_IN_A_LONG_ROUND = 8

CHIP = 5  # every bet is a multiple of this
MAX_OPENING_POT = 100_000
MAX_BET = 10_000_000
MOST_HANDS = 4  # that splitting can make in a round

_RANGES = {
    "pot": range(CHIP, MAX_OPENING_POT + 1),
    "max_bet": range(CHIP, MAX_BET + 1, CHIP),
    "cut_card": range(CARDS_IN_A_DEAL, 10_001),
    "split_hands": range(1, MOST_HANDS + 1),
    "rounds": range(1, 10_001),
}
_HINTS = {  # added to the error for a bad value
    "penetration": "for 75%, write 0.75",
    "surrender": "true is late surrender, the only kind",
}
_COUNTERPARTS = {"cut_card": "penetration", "penetration": "cut_card"}


class _DefaultPot(int):
    """Marks the default pot, to tell it from an equal pot that the user gave."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of a game: the name of a rule set (`preset`), and that rule set's settings.

    Attributes:
        preset: The rule set's name.
        top: Which end of a deck is dealt first.
        soft_17: What the croupier does on a soft 17.
        out_of_cards: Workshop only. When the croupier must draw and no card is left, whether to
            `compare` the hands as they stand or `void` the round.
        pot: The player's money at the start of each game, where there are bets. Under the casino
            rules it is by default 2,000 times `max_bet`.
        max_bet: The largest opening bet.
        cut_card: Betting only. The game ends when fewer cards than this remain after a hand.
        reshuffle: Where there are bets, deal each round from the whole deck, shuffled anew. A game
            is then one round for every four cards.
        penetration: The game ends after the round in which this share of the shoe has been dealt.
            This setting and all those below are for the casino rules only.
        natural_pays: What a natural wins.
        double: The two cards that may be doubled: any, or these hard totals.
        double_after_split: Whether a split hand may be doubled.
        split_hands: The most hands that splitting may make.
        resplit_aces: Whether split aces may be split again.
        surrender: Whether the first two cards may be given up, for half the bet.
        peek: Whether the croupier takes a hole card and looks for a natural before the player acts.
        rounds: If given, the game ends after this many rounds, unless it has ended sooner.
    """

    preset: str = "workshop"
    top: Literal["first", "last"] = "first"
    soft_17: Literal["stand", "hit"] = "stand"
    out_of_cards: Literal["compare", "void"] = "compare"
    pot: int = _DefaultPot(1000)
    max_bet: int = 50
    cut_card: int = CARDS_IN_A_DEAL
    reshuffle: bool = False
    penetration: float = 0.75
    natural_pays: Literal["3:2", "6:5", "1:1"] = "3:2"
    double: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    split_hands: int = MOST_HANDS
    resplit_aces: bool = False
    surrender: bool = False
    peek: bool = True
    rounds: int | None = None

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            if value is None and setting.default is None:
                continue
            choices = tuple(SPECS) if name == "preset" else get_args(setting.type)
            if expected := self._unmet(name, value, choices):
                hint = f"; {_HINTS[name]}" if name in _HINTS else ""
                raise InputError(f"{name} must be {expected}, not {value!r}{hint}")
            if value != setting.default and name not in self.spec.every_setting:
                problem = f"{name} is not a setting of the {self.preset} rules"
                raise InputError(f"{problem}; {self._instead_of(name)}")
        if isinstance(self.pot, _DefaultPot):
            bets = self.spec.pot_in_max_bets
            object.__setattr__(self, "pot", bets * self.max_bet if bets else int(self.pot))

    @property
    def spec(self) -> RuleSpec:
        """The facts about this rule set that do not depend on its settings."""
        return SPECS[self.preset]

    @property
    def betting(self) -> bool:
        """Whether there is money on the table."""
        return self.spec.has_bets

    @property
    def has_hole_card(self) -> bool:
        """Whether the croupier holds a card face down while the player decides."""
        return self.spec.has_hole_card and self.peek

    def cards_to_the_cut(self, deck_size: int) -> int:
        """Return how many cards are dealt before `penetration` stops any new round."""
        return max(math.ceil(round(self.penetration * deck_size, 6)), 1)

    def most_rounds(self, deck_size: int) -> int:
        """Return the most rounds that a game on a deck of this size could have."""
        last_start = deck_size - (CARDS_IN_A_DEAL if self.reshuffle else self.cut_card)
        if "penetration" in self.spec.settings and not self.reshuffle:
            last_start = min(last_start, self.cards_to_the_cut(deck_size) - 1)
        most = max(last_start // CARDS_IN_A_DEAL + 1, 0)
        return min(most, self.rounds or most)

    def why_no_round(self, deck_size: int) -> str | None:
        """Give the cause and the remedy if no round can be played on a deck of this size."""
        if self.most_rounds(deck_size):
            return None
        lack = f"no round can be played on a deck of {counted(deck_size, 'card')}"
        if deck_size < CARDS_IN_A_DEAL:
            return f"{lack}; a deck needs at least {CARDS_IN_A_DEAL}"
        remedy = f"lower it to {deck_size} or less, or use decks of more `packs`"
        return f"{lack}, as `cut_card` is {self.cut_card}; {remedy}"

    def cards_used(self, deck_size: int) -> int:
        """Return a rough measure of a game's size: its deck, or less if `rounds` cuts it short."""
        return min(deck_size, _CARDS_IN_A_LONG_ROUND * (self.rounds or deck_size))

    def settings(self) -> dict[str, Any]:
        """Return the preset and the settings that apply to it, less any that are None."""
        values = {name: getattr(self, name) for name in self.spec.every_setting}
        return {name: value for name, value in values.items() if value is not None}

    def croupier_draws(self, total: int, soft: bool) -> bool:
        """Tell whether the croupier must take another card."""
        if total == CROUPIER_STANDS_ON:
            return soft and self.soft_17 == "hit"
        return total < CROUPIER_STANDS_ON

    def _instead_of(self, name: str) -> str:
        """Advise a user who gave a setting that belongs to another rule set."""
        if _COUNTERPARTS.get(name) in self.spec.settings:
            return f"use {_COUNTERPARTS[name]}"
        presets = (f"`preset: {each}`" for each, spec in SPECS.items() if name in spec.settings)
        return f"it needs {' or '.join(presets)}"

    def _unmet(self, name: str, value: Any, choices: tuple[str, ...]) -> str | None:
        """Say what a setting must be, or return None if its value is allowed."""
        if choices and name not in _RANGES:
            return None if value in choices else alternatives(choices)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if name == "penetration":
            return None if is_number and 0 < value <= 1 else "a share above 0 and at most 1"
        if name not in _RANGES:
            return None if isinstance(value, bool) else "true or false"
        allowed = _RANGES[name]
        if name == "pot" and (bets := self.spec.pot_in_max_bets):
            allowed = range(CHIP, bets * MAX_BET + 1)
        if is_number and isinstance(value, int) and int(value) in allowed:
            return None
        kind = "a whole number" if allowed.step == 1 else f"a multiple of {allowed.step}"
        return f"{kind} from {allowed[0]:,} to {allowed[-1]:,}"


DEFAULT_RULES = Rules()


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        preset = rules if isinstance(rules, str) and rules in SPECS else "casino"
        raise wrong_type("rules", rules, f'a Rules, such as Rules(preset="{preset}")')
