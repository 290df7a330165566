"""What each rule set is, as plain data. How it is played is in `rulesets`.

They are kept apart because a player's process must start without importing NumPy.
"""

from typing import Any, NamedTuple

from .actions import CODES, SYNONYMS, Action


class RuleSpec(NamedTuple):
    settings: tuple[str, ...]  # the fields of `Rules` that apply, beside those that all share
    actions: tuple[Action, ...]
    metrics: tuple[str, ...]  # the first is the default
    has_bets: bool
    has_hole_card: bool  # the croupier holds a card face down while the player decides
    reuses_discards: bool  # the discards may be shuffled back into the deck
    has_insurance: bool = False
    packs: int = 1  # in a generated deck, by default
    score_scale: int = 1  # scores and pots, multiplied by this, are whole numbers
    pot_in_max_bets: int | None = None  # if set, the default pot is this many times `max_bet`

    @property
    def every_setting(self) -> tuple[str, ...]:
        return "preset", "top", "soft_17", *self.settings

    @property
    def has_offers(self) -> bool:
        """Whether the rule set has actions beyond hit and stand, which only some hands get."""
        return bool(set(self.actions) - {Action.HIT, Action.STAND})

    @property
    def codes(self) -> dict[str, int]:
        """The code of each action."""
        return {action.value: CODES[action] for action in self.actions}

    @property
    def answers(self) -> dict[Any, int]:
        """The code of each action, under its name and under each of its synonyms."""
        synonyms = {word: CODES[action] for action in self.actions for word in SYNONYMS[action]}
        return {**self.codes, **synonyms}


SPECS = {
    "workshop": RuleSpec(
        settings=("out_of_cards",),
        actions=(Action.HIT, Action.STAND),
        metrics=("wins", "margin"),
        has_bets=False,
        has_hole_card=True,
        reuses_discards=False,
    ),
    "betting": RuleSpec(
        settings=("pot", "max_bet", "cut_card", "reshuffle"),
        actions=(Action.HIT, Action.STAND),
        metrics=("money",),
        has_bets=True,
        has_hole_card=False,
        reuses_discards=True,
    ),
    "casino": RuleSpec(
        settings=(
            "pot",
            "max_bet",
            "reshuffle",
            "penetration",
            "natural_pays",
            "double",
            "double_after_split",
            "split_hands",
            "resplit_aces",
            "surrender",
            "peek",
            "rounds",
        ),
        actions=tuple(CODES),
        metrics=("money",),
        has_bets=True,
        has_hole_card=True,
        reuses_discards=True,
        has_insurance=True,
        packs=6,
        score_scale=2,
        pot_in_max_bets=2000,
    ),
}
