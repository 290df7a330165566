"""Setting up a table, playing one game in this process, and replaying stored moves."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from numbers import Real

import numpy as np

from .actions import BLANK, INSURANCE_ANSWERS, Action, code_of
from .bets import bet_refusal
from .cards import RANKS, rank_index
from .decks.array import Decks
from .decks.seeds import reshuffle_key
from .errors import InputError, check_type, wrong_type
from .history import finished_rounds
from .offers import INSURANCE, NOTHING, not_on_offer
from .rounds import Round
from .rules import CHIP, DEFAULT_RULES, Rules, check_rules
from .rulesets.hands import Games
from .rulesets.moves import MoveRecord
from .rulesets.registry import rule_set
from .rulesets.table import Moves, Table
from .turn import RANK_COUNTS, BatchInfo
from .view import View

_reshuffle_key = lru_cache(maxsize=1)(reshuffle_key)  # game after game has the same seed


def open_table(decks: Decks, rules: Rules) -> Table:
    return rule_set(rules).table(decks, rules)


def play_game(
    deck: Iterable[str],
    decide: Callable[[View], object],
    *,
    bet: Callable[[View], int] = lambda view: CHIP,
    insure: Callable[[View], object] = lambda view: False,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
) -> tuple[Round, ...]:
    """Play one deck in this process, asking `decide` for each move, and return the rounds.

    There is no sandbox, and the player's exceptions reach the caller.

    >>> play_game(["K", "9", "Q", "9"], lambda view: "stand")
    (Round(player=('K', 'Q'), croupier=('9', '9'), winner='player', bet=None),)
    """
    check_type("deck", deck, Iterable, "a list of cards")
    check_type("seed", seed, (int, Real), "a whole number")
    check_rules(rules)
    cards, answers = bytes(map(rank_index, deck)), rules.spec.answers
    game = rule_set(rules).single_game(cards, rules, _reshuffle_key(str(seed)))
    batch = batch_of_one(cards, rules, key=b"%d" % seed)
    try:
        while not game.over:
            view = game.view(batch)
            if (offers := game.offers) == NOTHING:
                game.act(_checked_bet(bet(view), view))
            elif offers == INSURANCE:
                game.act(_checked_insurance(insure(view)))
            elif (code := code_of(answer := decide(view), answers)) and offers >> code & 1:
                game.act(code)
            else:
                said = str(answer) if isinstance(answer, Action) else answer
                raise InputError(f"the player {not_on_offer(said, offers)}")
    except TypeError:
        for name, function in (("decide", decide), ("bet", bet), ("insure", insure)):
            if not callable(function):
                raise wrong_type(name, function, "a function of a view") from None
        raise
    return finished_rounds(bytes(game.log))


def batch_of_one(deck: bytes, rules: Rules, key: bytes = b"") -> BatchInfo:
    """Return what the player of a single game knows before the deal."""
    return BatchInfo(rules, RANK_COUNTS.pack(*map(deck.count, range(len(RANKS)))), key)


def _checked_bet(bet: int, view: View) -> int:
    if refusal := bet_refusal(bet, view.pot or 0, view.rules.max_bet):
        raise InputError(f"bet {bet}, which is {refusal}")
    return int(bet)


def _checked_insurance(answer: object) -> int:
    if (code := code_of(answer, INSURANCE_ANSWERS)) is None:
        raise InputError(f"the player answered {answer!r} to insurance, not True or False")
    return code


def replay_moves(table: Table, record: MoveRecord) -> Iterator[tuple[Games, Moves]]:
    """Replay stored moves, yielding each turn's games and moves before they are made.

    What is yielded for a game after its player's fault means nothing.
    """
    waiting = table.begin(np.arange(len(table.over)))
    for moves in rule_set(table.rules).moves.unpack(record):
        if not (waiting := waiting[moves[waiting] != BLANK]).size:
            return
        yield waiting, moves[waiting]
        waiting = table.act(waiting, moves[waiting])
