"""Where the table's cards come from."""

from collections import Counter
from os import PathLike

from bj_bench.engine import InputError, read_decks
from bj_bench.engine.cards import MAX_DECK_SIZE
from bj_bench.engine.decks.seeds import reshuffle_key
from bj_bench.engine.decks.shuffle import reshuffles, shuffled_decks
from bj_bench.engine.rules import CARDS_IN_A_DEAL
from bj_bench.engine.rulesets.betting.table import LONGEST_HAND

from ..core.deck_sources import choose_seed


class FreshPacks:
    def __init__(self, seed: str | int | None) -> None:
        self._seed = choose_seed(seed)
        self._hands = 0

    def next_hand(self) -> list[str]:
        return shuffled_decks(self._seed, range(self._hands, self._hands + 1)).ranks(0)

    def piles(self, drawn: int) -> tuple[Counter[str], Counter[str]]:
        return Counter(self.next_hand()[drawn:]), Counter()

    def discard(self, drawn: int) -> bool:
        self._hands += 1
        return False


class FileShoe:
    """A file's cards are dealt in order, then the shuffled discards. The default seed is fixed."""

    def __init__(self, path: str | PathLike[str], seed: str | int | None) -> None:
        self._stock = [card for deck in read_decks(path) for card in deck]
        if not CARDS_IN_A_DEAL <= len(self._stock) <= MAX_DECK_SIZE:
            allowed = f"{CARDS_IN_A_DEAL} to {MAX_DECK_SIZE:,} cards"
            raise InputError(f"{path}: the table needs {allowed}, not {len(self._stock):,}")
        self._discards: list[str] = []
        self._key = reshuffle_key("answer key" if seed is None else choose_seed(seed))
        self._shuffles = 0

    def next_hand(self) -> list[str]:
        """Return the cards that the next hand would draw, in order."""
        return (self._stock + self._shuffled_discards())[:LONGEST_HAND]

    def piles(self, drawn: int) -> tuple[Counter[str], Counter[str]]:
        """Count the unseen cards and the discards, once the hand has drawn `drawn` cards."""
        if drawn < len(self._stock):
            return Counter(self._stock[drawn:]), Counter(self._discards)
        return Counter(self._shuffled_discards()[drawn - len(self._stock) :]), Counter()

    def discard(self, drawn: int) -> bool:
        """End the hand. Return whether the discards had to be shuffled for it."""
        if ran_out := drawn > len(self._stock):
            self._stock += self._shuffled_discards()
            self._discards, self._shuffles = [], self._shuffles + 1
        self._discards += self._stock[:drawn]
        del self._stock[:drawn]
        return ran_out

    def _shuffled_discards(self) -> list[str]:
        (order,) = reshuffles(self._key, self._shuffles, len(self._discards), times=1)
        return [self._discards[place] for place in order]


Shoe = FileShoe | FreshPacks
