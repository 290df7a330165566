"""What a run shows about each pair of players. Gates, ranks and every report read it from here."""

from typing import Self

from ..stats.comparison import Comparison
from .results import PlayerResult, Results


class Standings:
    def __init__(
        self, players: list[PlayerResult], comparisons: list[Comparison], pairs: list[Comparison]
    ) -> None:
        self.players = {player.name: player for player in players}
        self.ranked = [player for player in players if player.status == "ranked"]
        self.against_baseline = [each for each in comparisons if self._counts(each)]
        # A pair with the baseline is in both lists. `comparisons` wins, as the verdict uses it.
        self._by_pair = {
            frozenset((each.player, each.baseline)): each
            for each in (*filter(self._counts, pairs), *self.against_baseline)
        }

    @classmethod
    def of(cls, results: Results) -> Self:
        return cls(results.players, results.comparisons, results.pairs)

    @property
    def comparisons(self) -> list[Comparison]:
        """One comparison for each pair of ranked players that was compared."""
        return [*self._by_pair.values()]

    def between(self, player: str, other: str) -> Comparison | None:
        """Compare `player` with `other`. Return None unless both are ranked and were compared."""
        found = self._by_pair.get(frozenset((player, other)))
        return found if found is None or found.player == player else found.reversed()

    def places(self) -> dict[str, tuple[int, int]]:
        """Return each player's best and worst possible place. Unranked players come last."""
        best = {player.name: 1 for player in self.ranked}
        worst = dict.fromkeys(best, len(best))
        for each in self.comparisons:
            if each.outcome in ("better", "worse"):
                won = each if each.outcome == "better" else each.reversed()
                best[won.baseline] += 1
                worst[won.player] -= 1
        places = {name: (best[name], worst[name]) for name in best}
        for statuses in (("peeking", "disqualified"), ("did_not_play",)):
            names = [name for name, player in self.players.items() if player.status in statuses]
            places |= dict.fromkeys(names, (len(places) + 1, len(places) + len(names)))
        return places

    def plain_places(self, ranked_by: str) -> dict[str, int]:
        """Place the ranked players by their scores alone. Equal scores share the better place."""
        scores = [getattr(player, ranked_by) for player in self.ranked]
        return {e.name: scores.index(getattr(e, ranked_by)) + 1 for e in self.ranked}

    def clear_leader(self) -> PlayerResult | None:
        """Return the player that is shown to be better than every other ranked player, if any."""
        places = self.places()
        unopposed = len(self.ranked) == 1 < len(self.players)
        return next((e for e in self.ranked if places[e.name] == (1, 1) and not unopposed), None)

    def _counts(self, comparison: Comparison) -> bool:
        sides = comparison.player, comparison.baseline
        return all(self.players[name].status == "ranked" for name in sides)
