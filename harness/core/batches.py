"""Cutting a run's decks into batches. The cuts never depend on the number of workers."""

from collections.abc import Iterator

from bj_bench.engine.cards import PACK_SIZE

from .deck_sources import DeckSource

# Each batch costs a submitted player a fresh process, so batches are large; but there are enough
# of them to share among workers, and few enough cards in each to keep memory flat.
_WANTED = 16
_WANTED_WHEN_LONG, _LONG = 8, 250_000  # decks
FEWEST_DECKS = 128
_FEWEST_SHOES = 1024  # a shoe takes many turns, and a turn is costly even with few games
# Many players make enough jobs without small batches.
_FEW_PLAYERS, _DECKS_PER_PLAYER, _FEWEST_WITH_MANY = 8, 128, 4096
_FIRST_LOOK = 64
_ROUNDS_WITH_MODELS = 32
_MOST_CARDS = 65_536 * PACK_SIZE  # or twice that, with few players


def small_batches(count: int, rounds_in_a_game: int) -> Iterator[range]:
    """Cut the decks of a run with language models, whose every round costs a call."""
    start = 0
    while start < count:
        stop = min(start + max(_ROUNDS_WITH_MODELS // rounds_in_a_game, start // 64, 1), count)
        yield range(start, stop)
        start = stop


def batches(
    decks: DeckSource,
    *,
    growing: bool = False,
    players: int | None = None,
    fewest: int = FEWEST_DECKS,
    long_games: bool = False,
) -> Iterator[range]:
    """Yield the indexes of each batch's decks.

    Args:
        growing: Start small, for a run that may stop after any batch.
        players: Their number. Without it, the cuts are those of the first release.
        long_games: The rule set is made for shoes of several packs.
    """
    count, start = len(decks), 0
    first_look = max(_FIRST_LOOK, fewest // _WANTED)
    most = _MOST_CARDS // max(decks.longest, PACK_SIZE)
    wanted = _WANTED_WHEN_LONG if count > _LONG or long_games else _WANTED
    fewest = max(fewest, _FEWEST_SHOES) if long_games else fewest
    if players and players > _FEW_PLAYERS:
        fewest = max(fewest, min(_DECKS_PER_PLAYER * players, _FEWEST_WITH_MANY))
    elif players and not growing:
        most *= 2
    while start < count:
        size = max(first_look, start // 4) if growing else max(fewest, -(-count // wanted))
        stop = min(start + min(size, most), count)
        yield range(start, stop)
        start = stop
