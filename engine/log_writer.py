"""Writing the log of a game that was never played, for `make_view`."""

from collections.abc import Iterable

from .actions import SPLIT
from .cards import rank_index
from .errors import InputError, wrong_type
from .events import MOVE, SPLIT_CARD, TO_CROUPIER, TO_PLAYER, bet_events, terms_event
from .rounds import WINNERS, Round
from .rules import CHIP, MAX_BET, Rules

_ENDINGS = {winner: event for event, winner in WINNERS.items()}


def write_log(history: Iterable[Round], in_play: Round, rules: Rules, splits: int = 0) -> bytes:
    """Write the log of a game with the rounds of `history` finished, and `in_play` begun.

    If the round has been split, the hand in play is its first.
    """
    events: list[int] = []
    for each in history:
        try:
            played = each if isinstance(each, Round) else Round(*each)
            events += [*_written(played, rules), _ENDINGS[played.winner]]
        except (TypeError, KeyError):
            wanted = 'a Round, whose winner is "player", "croupier" or None'
            raise wrong_type("each item of history", each, wanted) from None
    first, others = in_play.player[:1], in_play.player[1:]
    events += _written(in_play._replace(player=first), rules)
    for rank in map(rank_index, first * splits):
        events += [TO_PLAYER + rank, MOVE + SPLIT, SPLIT_CARD + rank]
    return bytes([*events, *_dealt(others, TO_PLAYER)])


def _written(played: Round, rules: Rules) -> list[int]:
    """Return a round's events, without its ending."""
    cards = [*_dealt(played.player, TO_PLAYER), *_dealt(played.croupier, TO_CROUPIER)]
    if (bet := played.bet) is None:
        return cards
    if bet not in range(CHIP, MAX_BET + 1, CHIP):
        raise InputError(f"a bet is a multiple of 5, from 5 to {MAX_BET:,}, not {bet!r}")
    if not rules.spec.has_offers:
        return [*bet_events(int(bet)), *cards]
    return [*getattr(played, "events", [*bet_events(int(bet)), terms_event(rules), *cards])]


def _dealt(hand: Iterable[str], owner: int) -> list[int]:
    return [owner + rank_index(card) for card in hand]
