"""Trying an entry on throwaway decks before a run, to learn how it must be played.

A player that keeps a game's state in module globals would mix up games that are played together.
So the same decks are played in different ways, each in a new process, and the games compared.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

from bj_bench.engine import Rules
from bj_bench.engine.decks import Decks
from bj_bench.engine.seeds import player_key
from bj_bench.engine.shuffle import shuffled_decks
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.faults import disqualifying
from bj_bench.harness.flags import GLOBAL_STATE, IRREPRODUCIBLE, PLAYS_AS_CUSTOM
from bj_bench.harness.jobs import Job
from bj_bench.harness.limits import Limits
from bj_bench.harness.sandbox.policy import Policy

PACKS_PROBED = 32
PACKS_AGAINST_CUSTOM = 200
_MOST_FAULTS = 4


@dataclass(frozen=True)
class Probe:
    """Called, it returns the entrant as it should be played, with any flags that it has earned."""

    entrant: Entrant
    seed: str  # of the throwaway decks
    packs: int  # in each
    rules: Rules
    limits: Limits
    policy: Policy | None

    def __str__(self) -> str:
        return f"{self.entrant.name}, on throwaway decks"

    def is_needed(self) -> bool:
        return self.entrant.submission is not None and not self.entrant.debugged

    def __call__(self) -> Entrant:
        decks = self._decks(PACKS_PROBED)
        in_turn = replace(self.entrant, lockstep=False)
        games = self._play(in_turn, decks)
        if not games:
            return self.entrant
        decks = decks.part(0, len(games))

        def differ(others: list[bytes]) -> bool:
            return others != games[: len(others)]

        together = self._play(replace(self.entrant, lockstep=True), decks)
        if together == games:
            entrant = self.entrant
        elif not differ(together):  # a limit cut it short, and one at a time is the safe way
            return in_turn
        elif differ(self._play(in_turn, decks)):
            return replace(in_turn, flags=(IRREPRODUCIBLE,))
        elif differ(self._play(replace(in_turn, afresh=True), decks)):
            entrant = replace(in_turn, afresh=True, flags=(GLOBAL_STATE,))
        else:
            entrant = replace(in_turn, flags=(GLOBAL_STATE,) if self.entrant.lockstep else ())

        if self._as_custom_would(decks, games) and self._keeps_to_custom(entrant):
            return replace(entrant, flags=(*entrant.flags, PLAYS_AS_CUSTOM))
        return entrant

    def _decks(self, packs: int) -> Decks:
        return shuffled_decks(self.seed, range(max(2, packs // self.packs)), self.packs)

    def _play(self, entrant: Entrant, decks: Decks) -> list[bytes]:
        """The games' logs, up to a start or a limit that fails: those are slow, and may vary."""
        limits = replace(self.limits, faults=_MOST_FAULTS)
        entrant, key = replace(entrant, probing=True), player_key(self.seed, entrant.name)
        played = Job(entrant, key, decks, 1, self.rules, limits, self.policy, len(decks))()
        ends = [each.deck - 1 for each in played.faults if each.kind in ("start", "time", "memory")]
        last = disqualifying(played.faults, limits.faults)
        return played.logs[: min([*ends, last.deck if last else len(decks)])]

    def _keeps_to_custom(self, entrant: Entrant) -> bool:
        decks = self._decks(PACKS_AGAINST_CUSTOM)
        games = self._play(entrant, decks)
        return len(games) == len(decks) and self._as_custom_would(decks, games)

    def _as_custom_would(self, decks: Decks, games: list[bytes]) -> bool:
        custom = Entrant("custom", "custom")
        # It is slow, and the first deck or two tell nearly any player from it.
        cuts = [cut for cut in (0, 1, 4) if cut < len(games)] + [len(games)]
        return all(
            self._play(custom, decks.part(start, stop)) == games[start:stop]
            for start, stop in pairwise(cuts)
        )
