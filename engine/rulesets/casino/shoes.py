"""Where a casino table's cards come from: a shoe with a cut card, or one that is reshuffled."""

import numpy as np

from ...arrays import Mask
from ...decks.array import Decks
from ...decks.dealing import STEP, place_of, round_seeds
from ...rules import CARDS_IN_A_DEAL, Rules
from ..hands import Games, RankIndexes
from .table import CasinoTable


def open_casino_table(decks: Decks, rules: Rules) -> CasinoTable:
    return (ReshufflingTable if rules.reshuffle else CutCardTable)(decks, rules)


class CutCardTable(CasinoTable):
    def __init__(self, decks: Decks, rules: Rules) -> None:
        super().__init__(decks, rules)
        to_the_cut = np.take(
            [*map(rules.cards_to_the_cut, range(self._sizes.max() + 1))], self._sizes
        )
        self._cut = self._top + np.minimum(to_the_cut, self._sizes - CARDS_IN_A_DEAL + 1)

    def prepare_shoes(self, games: Games) -> Mask:
        before_the_cut: Mask = self._next_card.take(games) < self._cut.take(games)
        return before_the_cut


class ReshufflingTable(CasinoTable):
    """The cards stay where they are, and are dealt from random places, as `decks.dealing` says."""

    def __init__(self, decks: Decks, rules: Rules) -> None:
        count, most_rounds = len(decks), rules.most_rounds(decks.cards.shape[1])
        self._seeds = np.zeros((count, most_rounds + 1), np.uint64)
        super().__init__(decks, rules)
        self._states = np.zeros(count, np.uint64)
        # For each card, the number of the last round that it was dealt in.
        self._dealt_in = np.zeros(len(self._cards), np.min_scalar_type(most_rounds))

    def replace_decks(self, games: Games, decks: Decks) -> None:
        super().replace_decks(games, decks)
        numbers, rounds = self._numbers[games].tolist(), self._seeds.shape[1]
        self._seeds[games] = [round_seeds(self._key, number, rounds) for number in numbers]

    def set_up(self, games: Games) -> None:
        self._dealt_in.reshape(len(self.over), -1)[games] = 0
        super().set_up(games)

    def prepare_shoes(self, games: Games) -> Mask:
        rounds = self._rounds.take(games)
        self.gather_cards(games)
        self._next_card[games] = self._top.take(games)
        self._states[games] = self._seeds.take(games * self._seeds.shape[1] + rounds)
        return rounds < self._sizes.take(games) // CARDS_IN_A_DEAL

    def take(self, games: Games, count: int) -> list[RankIndexes]:
        """Take cards from random places, except in the first round, which is dealt in order."""
        places, rounds = self._next_card.take(games), self._rounds.take(games)
        self._next_card[games] = places + count
        later = np.flatnonzero(rounds > 0)
        games, marks = games.take(later), (rounds.take(later) + 1).astype(self._dealt_in.dtype)
        cards = []
        for offset in range(count):
            chosen = places + offset
            chosen[later] = self._unused_places(games, marks)
            cards.append(self._cards.take(chosen))
        return cards

    def _unused_places(self, games: Games, marks: RankIndexes) -> Games:
        self._states[games] = states = self._states.take(games) + np.uint64(STEP)
        places: Games = place_of(states, self._sizes.take(games).astype(np.uint64)).astype(np.intp)
        places += self._top.take(games)
        if (used := np.flatnonzero(self._dealt_in.take(places) == marks)).size:
            places[used] = self._unused_places(games[used], marks[used])
        self._dealt_in[places] = marks
        return places
