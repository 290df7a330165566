"""A config with everything that it names found, read and checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.rulesets.registry import rule_set

from ..core.batches import FEWEST_DECKS, batches, small_batches
from ..core.calls import CallLimits
from ..core.deck_sources import DeckSource, seed_warnings
from ..core.limits import DEFAULT_LIMITS, Limits
from ..core.metrics import ADJUSTED_SCALE, WINS, LuckMode, Metric
from ..core.money import DEFAULT_BANKROLL
from ..entrants.entrant import Entrant
from ..entrants.model import Model
from ..stats import TIE_MARGIN
from ..stats.desirability import SCALE, GameLimits
from .gates import Gate


@dataclass(frozen=True)
class Plan:
    name: str
    rules: Rules
    seed: str
    decks: DeckSource
    entrants: list[Entrant]
    baseline: str
    metric: Metric = WINS
    transcripts: int = 0  # for this many of the first decks
    limits: Limits = DEFAULT_LIMITS
    call_limits: CallLimits = field(default_factory=CallLimits)
    luck: LuckMode | None = None  # with None, luck is not measured, even to catch peeking
    until_decided: bool = False
    waits_for_pairs: bool = False  # if it may stop early, and not only for those with the baseline
    tie_margin: float = TIE_MARGIN
    bankroll: int = DEFAULT_BANKROLL  # for the risk of ruin
    gates: Sequence[Gate] = ()
    config: str = ""  # the path of the config's file
    inline_config: dict[str, Any] | None = None  # the config itself, if it has no file
    entry_warnings: Sequence[str] = ()
    secrets: Sequence[Path] = ()  # what no player may read, beside the decks
    confirmation: "Plan | None" = None  # a second stage, with the same entrants
    history: Path | None = None
    least_batch: int = FEWEST_DECKS
    first_release: bool = False  # the run began under the first release, and keeps its batches

    @property
    def played_scale(self) -> int:
        """The scores as played are whole numbers of one over this."""
        return self.rules.spec.score_scale

    @property
    def ranked_scale(self) -> int:
        """The scores that are ranked are whole numbers of one over this."""
        return ADJUSTED_SCALE if self.luck == "remove" else self.played_scale

    @property
    def stages(self) -> "list[Plan]":
        return [self, self.confirmation] if self.confirmation else [self]

    @property
    def models(self) -> list[Entrant]:
        return [each for each in self.entrants if isinstance(each.player, Model)]

    @property
    def most_rounds(self) -> int:
        """The most rounds in a game."""
        return max(self.rules.most_rounds(self.decks.longest), 1)

    def batches(self) -> Iterator[range]:
        if self.models:
            return small_batches(len(self.decks), self.most_rounds)
        players = None if self.first_release else len(self.entrants)
        return batches(
            self.decks,
            growing=self.until_decided,
            players=players,
            fewest=self.least_batch,
            long_games=self.rules.spec.packs > 1,
        )

    def warnings(self) -> list[str]:
        """List what a reader of the results should know about how the run was set up."""
        guessers = any(entrant.player.could_peek for entrant in self.entrants)
        return [
            *self.decks.warnings,
            *self.entry_warnings,
            *(
                f"{each.source}: {note}"
                for each in self.entrants
                for note in each.player.notes(self.rules)
            ),
            *(seed_warnings(self.seed) if guessers else []),
        ]

    def score_bounds(self) -> tuple[int, int]:
        """Return the worst and the best score that the longest deck allows."""
        sizes = np.array([self.decks.longest])
        worst, best = rule_set(self.rules).score_bounds(
            sizes, self.rules, self.metric.of_a_game.name
        )
        return int(worst[0]), int(best[0])

    def reach(self) -> int | None:
        """Return how far from zero a score of money may lie, or None for any other metric."""
        return -self.score_bounds()[0] if self.metric.is_money else None

    def game_limits(self) -> GameLimits:
        return GameLimits(-self.score_bounds()[0], self.rules.max_bet)

    def ranked_bounds(self) -> tuple[int, int]:
        """Return the worst and the best figure by which a player could be ranked."""
        return self.score_bounds() if self.metric.is_per_deck else (-SCALE, SCALE)

    def ranked_reach(self) -> int | None:
        """Return the `reach` for the tests. A sample of desirability knows its own."""
        return self.reach() if self.metric.is_per_deck else 0
