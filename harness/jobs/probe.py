"""Trying an entry on throwaway decks before a run, to learn how it must be played.

A player that keeps a game's state in module globals would mix up games that are played together.
So the same decks are played in different ways, each in a new process, and the games compared.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from bj_bench.engine import Rules
from bj_bench.engine.cards import PACK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.seeds import player_key
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.text import printable

from ..core.faults import disqualifying
from ..core.flags import GLOBAL_STATE, IRREPRODUCIBLE, PLAYS_AS_CUSTOM
from ..core.limits import Limits
from ..entrants.entrant import Entrant
from ..sandbox.interface import Sandbox
from ..seats.seat import PlayMode
from .game_loop import ENOUGH_CONTESTED
from .job import Job, JobResult

# The decks of a trial have room for this many rounds: as many as 32 and 200 packs have.
_ROUNDS_PROBED, _ROUNDS_AGAINST_CUSTOM = 416, 2600
_MOST_DECKS_PROBED = 128  # each may cost an import
# A counter's bet may never change in half of all shoes, so a few shoes are too few.
_FEWEST_SHOES, _MOST_PACKS_IN_SHOES = 16, 128
_MOST_FAULTS = 4
_ENDS_A_TRIAL = ("start", "time", "memory", "scratch")
_TOGETHER, _IN_TURN = PlayMode(lockstep=True), PlayMode(lockstep=False)
_REIMPORTED = PlayMode(lockstep=False, reimport=True)


class ProbeResult(NamedTuple):
    """How an entrant must be played, and any flags that it has earned."""

    mode: PlayMode
    flags: tuple[str, ...] = ()

    @classmethod
    def as_configured(cls, entrant: Entrant) -> Self:
        """Take the mode from the config, for an entrant that is not probed."""
        return cls(PlayMode(lockstep=entrant.lockstep))


@dataclass(frozen=True)
class Probe:
    entrant: Entrant
    seed: str  # of the throwaway decks
    packs: int  # in each deck
    rules: Rules
    limits: Limits
    sandbox: Sandbox | None

    def __str__(self) -> str:
        return f"{printable(self.entrant.name)}, on throwaway decks"

    def is_needed(self) -> bool:
        return self.entrant.player.is_probed

    def __call__(self) -> ProbeResult:
        decks = self._decks(_ROUNDS_PROBED).part(0, _MOST_DECKS_PROBED)
        configured = ProbeResult.as_configured(self.entrant)
        games = self._play(self.entrant, _IN_TURN, decks)
        if not games:
            return configured
        decks = decks.part(0, len(games))

        def differ(others: list[bytes]) -> bool:
            return others != games[: len(others)]

        together = self._play(self.entrant, _TOGETHER, decks)
        if together == games:
            found = configured
        elif not differ(together):  # a limit cut it short, and one at a time is the safe way
            return ProbeResult(_IN_TURN)
        elif differ(self._play(self.entrant, _IN_TURN, decks)):
            return ProbeResult(_IN_TURN, (IRREPRODUCIBLE,))
        elif differ(self._play(self.entrant, _REIMPORTED, decks)):
            found = ProbeResult(_REIMPORTED, (GLOBAL_STATE,))
        else:
            found = ProbeResult(_IN_TURN, (GLOBAL_STATE,) if self.entrant.lockstep else ())

        if self._as_custom_would(decks, games) and self._keeps_to_custom(found.mode):
            return found._replace(flags=(*found.flags, PLAYS_AS_CUSTOM))
        return found

    def _decks(self, rounds: int) -> Decks:
        shoes = min(_FEWEST_SHOES, _MOST_PACKS_IN_SHOES // self.packs)
        decks = rounds // max(self.rules.most_rounds(self.packs * PACK_SIZE), 1)
        return shuffled_decks(self.seed, range(max(2, shoes, decks)), self.packs)

    def _play(self, entrant: Entrant, mode: PlayMode, decks: Decks) -> list[bytes]:
        return self._trial(entrant, mode, decks).logs

    def _trial(self, entrant: Entrant, mode: PlayMode, decks: Decks) -> JobResult:
        """Keep the games' logs up to a failed start or limit. Such faults are slow, and vary."""
        limits = replace(self.limits, faults=_MOST_FAULTS, fault_rate=0)
        if mode.reimport:  # a slow import must not cut the trial short before it can show anything
            seconds = max(limits.deck_seconds, limits.start_seconds / len(decks))
            limits = replace(limits, deck_seconds=seconds)
        result = Job(
            entrant,
            decks,
            self.rules,
            key=player_key(self.seed, entrant.name),
            mode=mode._replace(steady_random=True),
            limits=limits,
            sandbox=self.sandbox,
            logs_wanted=len(decks),
        )()
        ends = [each.deck - 1 for each in result.faults if each.kind in _ENDS_A_TRIAL]
        last = disqualifying(result.faults, limits)
        return replace(result, logs=result.logs[: min([*ends, last.deck if last else len(decks)])])

    def _keeps_to_custom(self, mode: PlayMode) -> bool:
        decks = self._decks(_ROUNDS_AGAINST_CUSTOM)
        trial = self._trial(self.entrant, mode, decks)
        is_telling = len(trial.logs) == len(decks) and trial.contested >= ENOUGH_CONTESTED
        return is_telling and self._as_custom_would(decks, trial.logs)

    def _as_custom_would(self, decks: Decks, games: list[bytes]) -> bool:
        custom = Entrant.built_in("custom")
        # `custom` is slow, and the first deck or two tell nearly any player from it.
        cuts = [cut for cut in (0, 1, 4, 32, 256) if cut < len(games)] + [len(games)]
        return all(
            self._play(custom, _TOGETHER, decks.part(start, stop)) == games[start:stop]
            for start, stop in pairwise(cuts)
        )
