"""Does a simple bot gain by following the first tip that `check` gives it?"""

from collections.abc import Iterator
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy import stats

from bj_bench.engine import Rules, ViewArrays
from bj_bench.engine.actions import CODES, DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND
from bj_bench.engine.arrays import Counts, Floats
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.game import open_table
from bj_bench.engine.offers import INSURANCE
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.turn import BatchInfo
from bj_bench.harness.analysis.changes import Habit
from bj_bench.harness.analysis.habits import Habits
from bj_bench.harness.commands.check import DEFAULT_DECKS
from bj_bench.harness.core.metrics import default_metric
from bj_bench.players.hi_lo import TAGS
from calibration import CHANCE, Check

_PACKS_AT_ONCE, _MOST_BATCHES = 6000, 40  # fresh decks are played until the change is clear
_CLEAR = float(stats.norm.isf(CHANCE / 2))  # standard errors
_MOVES = CODES | {"insure": INSURE, "decline": DECLINE}


class Bot(NamedTuple):
    stands_low: int  # on this hard total, against 2 to 6
    stands_high: int  # against 7 to A
    stands_soft: int
    late_shift: int  # added to the hard totals when fewer than 12 cards are left
    count_shift: int  # added to them when the count is negative
    slips: float  # the chance of swapping hit and stand
    doubles: range  # these hard totals
    doubles_to: int  # against this up card or a lower one
    splits: tuple[int, ...]  # the pairs with these totals; a pair of aces counts as 2
    insures: bool
    bets: str

    @classmethod
    def drawn(cls, rng: Random) -> "Bot":
        """Half of the bots are sensible, so that their tips are small and hard to get right."""
        wild = rng.random() < 0.5
        return cls(
            stands_low=rng.randint(10, 19) if wild else rng.randint(12, 13),
            stands_high=rng.randint(10, 19) if wild else rng.randint(12, 17),
            stands_soft=rng.randint(12, 20) if wild else rng.randint(17, 19),
            late_shift=rng.choice([0, 0, 0, -2, 3]),
            count_shift=rng.choice([0, 0, 0, 1, 2]),
            slips=rng.choice([0, 0, 0.03, 0.15]) * wild,
            doubles=range(rng.randint(8, 12), rng.randint(12, 14) if wild else 12),
            doubles_to=rng.choice([6, 9, 11]),
            splits=rng.choice([(), (2, 16), (2, 4, 6, 12, 14, 16, 18), (*range(2, 21, 2),)]),
            insures=rng.random() < 0.25,
            bets=rng.choice(["flat"] * 5 + ["count", "count", "reversed", "most", "random"]),
        )

    def moves(self, views: ViewArrays, offers: Counts, dice: Floats) -> Counts:
        total, soft, up = views.total, views.soft, views.up_value
        count = -52 * (views.unseen @ TAGS) // np.maximum(views.unseen.sum(axis=1), 1)
        limit = np.where(up <= 6, self.stands_low, self.stands_high)
        limit += self.late_shift * (views.cards_left < 12) + self.count_shift * (count < 0)
        hits = (total < np.where(soft, self.stands_soft, limit)) ^ (dice < self.slips)
        wishes = {
            INSURE if self.insures else DECLINE: offers == INSURANCE,
            SPLIT: np.isin(np.where(soft, 2, total), self.splits),
            DOUBLE: np.isin(total, self.doubles) & ~soft & (up <= self.doubles_to),
            HIT: hits,
        }
        on_offer = [wish & (offers >> move & 1 > 0) for move, wish in wishes.items()]
        chips = {"flat": 1, "count": count, "reversed": -count, "most": 10, "random": 10 * dice}
        bets = CHIP * np.clip(chips[self.bets], 1, 10).astype(int)
        return np.where(total == 0, bets, np.select(on_offer, [*wishes], STAND))


def check_tips(
    bots: int, seed: str, presets: tuple[str, ...] = ("workshop", "casino")
) -> Iterator[Check]:
    for preset in presets:
        rules, rng = Rules(preset=preset), Random(f"{seed} {preset}")
        tried = (_try(Bot.drawn(rng), rules, f"{seed} {at}") for at in range(bots))
        tips = [each for each in tried if each]
        worse = sum(gain < 0 for _, gain, _ in tips)
        better = sum(gain > _CLEAR * error for _, gain, error in tips)
        subject = f"the first tip, {preset} rules, given to {len(tips)} of {bots} bots"
        yield Check(f"{subject}: a loss", f"{worse} of {len(tips)}", "none", not worse)
        measured = f"{better} of {len(tips)}"
        if tips:
            share = median(gain / tip.gain for tip, gain, _ in tips)
            measured += f" (a median of {share:.0%} of what was promised)"
        yield Check(f"{subject}: a clear gain", measured, "90% or more", better >= 0.9 * len(tips))


def _try(bot: Bot, rules: Rules, seed: str) -> tuple[Habit, float, float] | None:
    """Return a bot's first tip, if any, with its gain on fresh decks and that gain's error."""
    packs, habits = rules.spec.packs, Habits(rules, default_metric(rules))
    decks = shuffled_decks(seed, range(DEFAULT_DECKS), packs)
    habits.add(decks, _play(bot, None, decks, rules)[1], lambda _: False)
    if not (tips := habits.costliest()):
        return None
    gains, size = np.zeros(0), _PACKS_AT_ONCE // packs
    for start in range(DEFAULT_DECKS, _MOST_BATCHES * size, size):
        decks = shuffled_decks(seed, range(start, start + size), packs)
        after, before = (_play(bot, tip, decks, rules)[0] for tip in (tips[0], None))
        gains = np.append(gains, after - before)
        if abs(gains.mean()) > 2 * _CLEAR * stats.sem(gains):
            break
    return tips[0], float(gains.mean()), float(stats.sem(gains))


def _play(bot: Bot, tip: Habit | None, decks: Decks, rules: Rules) -> tuple[Floats, MoveRecord]:
    """Return the scores with luck taken out, and the moves."""
    table, batch = open_table(decks, rules), BatchInfo(rules, decks.contents(), key=b"")
    rng, turns = np.random.default_rng([*decks.cards[0]]), []
    waiting = table.begin(np.arange(len(decks)))
    while waiting.size:
        views = ViewArrays(batch, table.turn(waiting, with_logs=False))
        offers = table.legal_actions(waiting).astype(int)
        moves = bot.moves(views, offers, rng.random(len(decks))[waiting])
        turns.append(np.zeros(len(decks), int))
        turns[-1][waiting] = moves = _following(tip, moves, views, offers) if tip else moves
        waiting = table.act(waiting, moves)
    game, metric = rule_set(rules), default_metric(rules).name
    luck = game.luck.measure(table.logs, decks, rules, metric).total
    return table.outcome().score(metric) - luck, game.moves.pack(turns, len(decks))


def _following(tip: Habit, moves: Counts, views: ViewArrays, offers: Counts) -> Counts:
    """Apply a tip from its fields alone."""
    if tip.action == "bet":
        return np.where(views.total == 0, CHIP, moves)
    applies = (views.total > 0) & (moves == _MOVES[tip.action])
    applies &= offers >> _MOVES[tip.better] & 1 > 0
    if tip.totals:
        applies &= np.isin(views.total, tip.totals) & (views.soft == tip.soft)
        applies &= np.isin(views.up_value, tip.up_values)
    if tip.most_cards_left is not None:
        applies &= views.cards_left <= tip.most_cards_left
    return np.where(applies, _MOVES[tip.better], moves)
