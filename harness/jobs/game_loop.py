"""One player's games on one batch of decks, played in lockstep."""

import logging
from itertools import count

import numpy as np

from bj_bench.engine.actions import ACTION_OF_CODE, BLANK, DECLINE
from bj_bench.engine.bets import bet_refusal
from bj_bench.engine.history import finished_rounds
from bj_bench.engine.rules import CHIP
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.rulesets.table import Moves, Table

from ..core.faults import Fault, disqualifying
from ..core.limits import Limits
from ..core.questions import position_at, view_at
from ..core.remedies import refusal_remedy
from ..runtime.protocol import FaultCause, illegal
from ..seats.seat import Answers, Blame, Seat

log = logging.getLogger(__name__)

# Wider is no faster, and a player with state holds some for each game in progress.
MAX_GAMES_AT_ONCE = 65_536
_NARROWING = 8

# Players often differ on these totals, so agreeing on enough such decisions shows them to be alike.
_CONTESTED_TOTALS = 12, 16
ENOUGH_CONTESTED = 200
_MOST_COUNTED = 20 * ENOUGH_CONTESTED  # with room for decks that repeat, and so do not count


class GameLoop:
    """Plays every game to its end or to a fault.

    When a player's process is lost, so is its memory of the other games in progress. They are
    dealt again from the top to a new process, which sees the same views as before. That is no
    second try: wherever a move is already on record, the record stands.
    """

    def __init__(
        self, table: Table, seat: Seat, *, first_deck: int, lockstep: bool, limits: Limits
    ) -> None:
        self.faults: list[Fault] = []
        self.contested = 0  # decisions made on `_CONTESTED_TOTALS`
        self._table = table
        table.counts_unseen = seat.reads_logs or seat.counts_cards
        self._codec = rule_set(table.rules).moves
        self._seat = seat
        self._first_deck = first_deck
        self._limits = limits
        self._full_width = self._width = MAX_GAMES_AT_ONCE if lockstep else 1
        self._forfeited = np.zeros(len(table.over), np.bool_)
        self._record: list[Moves] = []  # each game's first move, its second, ...
        self._unpinned: Fault | None = None  # a fault that has yet to be pinned on a game

    def play(self) -> None:
        while (unfinished := self._unfinished()).size:
            if cause := self._seat.prepare(decks_left=unfinished.size):
                self._forfeit(
                    unfinished if cause.kind == "time" else unfinished[:1], cause, lost=True
                )
            else:
                self._play_together(unfinished[: self._width])
        # A fault that did not recur still costs a deck.
        if (unpinned := self._unpinned) and not any(
            each.kind == unpinned.kind or each.deck == unpinned.deck for each in self.faults
        ):
            self.faults.append(unpinned)

    def record(self) -> MoveRecord:
        """Return the moves made. With the decks, they are enough to play the games again."""
        return self._codec.pack(self._record, len(self._forfeited))

    def restore_forfeited_games(self) -> None:
        """Play the forfeited games as far as their moves go, as a replay may have ended sooner."""
        if self._record and self._forfeited.any():
            begun = self._forfeited & (self._record[0] != BLANK)
            waiting = self._table.begin(np.flatnonzero(begun))
            for moves in self._record:
                if (waiting := waiting.compress(moves.take(waiting) != BLANK)).size:
                    waiting = self._table.act(waiting, moves.take(waiting))

    def _play_together(self, games: Games) -> None:
        """Play these games from the top, until they end or the player is lost."""
        waiting = self._table.begin(games)
        for turn in count():
            if not waiting.size:
                return
            if turn == len(self._record):
                self._record.append(np.full(len(self._forfeited), BLANK, self._codec.dtype))
            moves = self._record[turn]
            for group in self._table.by_question(waiting):
                if not self._collect(moves, self._in_play(group), together=games.size):
                    return
            waiting = self._in_play(waiting)
            waiting = self._table.act(waiting, moves.take(waiting))

    def _collect(self, moves: Moves, waiting: Games, *, together: int) -> bool:
        """Get a move, or a fault, for each waiting game. Return False if the player was lost."""
        if waiting.size and (default := self._default_move(waiting[:1])):
            moves[waiting.compress(moves.take(waiting) == BLANK)] = default
            return True
        unasked = waiting
        while unasked.size:
            answers = self._seat.ask(self._table.turn(unasked, with_logs=self._seat.reads_logs))
            answered, unasked = unasked[: len(answers.moves)], unasked[len(answers.moves) :]
            on_record = moves.take(answered)
            moves[answered] = final = np.where(on_record == BLANK, answers.moves, on_record)
            if self.contested < _MOST_COUNTED:
                self._count_contested(answered.compress(on_record == BLANK))
            for game, reason in self._table.refusals(answered, final).items():
                move, moves[game] = int(moves[game]), BLANK
                if not self._forfeited[game]:
                    self._forfeit(np.array([game]), self._refused(game, move, reason), lost=False)

            self._assign_blame(answers, unasked[:1], together=together)
            if answers.blame is not Blame.GAME:
                return False
            unasked = self._in_play(unasked)
        return True

    def _count_contested(self, games: Games) -> None:
        totals, (lowest, highest) = self._table.player.total(games), _CONTESTED_TOTALS
        self.contested += int(np.count_nonzero((totals >= lowest) & (totals <= highest)))

    def _refused(self, game: int, move: int, reason: str) -> FaultCause:
        view = view_at(self._table, game)
        if view.hand:
            return illegal("refused_action", reason, answer=ACTION_OF_CODE[move].value)
        refusal = bet_refusal(move, view.pot or 0, view.rules.max_bet)
        return illegal("refused_bet", reason, refusal=refusal or "")

    def _default_move(self, game: Games) -> int | None:
        """Return the default move, if the game waits on a question that the player leaves out."""
        table, questions = self._table, self._seat.questions
        if table.rules.spec.has_bets and table.waits_for_bet(game)[0]:
            return None if "bet" in questions else CHIP
        if table.rules.spec.has_insurance and table.waits_for_insurance(game)[0]:
            return None if "insure" in questions else DECLINE
        return None

    def _assign_blame(self, answers: Answers, suspect: Games, *, together: int) -> None:
        if answers.cause is None:
            return
        if answers.blame is Blame.CROWDING and together > 1:
            # These limits are for one game. Sharing a process with others is no fault.
            self._width = max(1, together // _NARROWING)
            log.info("out of room with %d games at once; trying %d", together, self._width)
            return
        if answers.blame is Blame.SHARED_CALL:
            self._unpinned = self._fault(int(suspect[0]), answers.cause, lost=True)
            return
        if answers.cause.kind in ("memory", "scratch"):
            self._width = self._full_width
        games = self._unfinished() if answers.blame is Blame.BATCH else suspect
        self._forfeit(games, answers.cause, lost=answers.blame is not Blame.GAME)

    def _forfeit(self, games: Games, cause: FaultCause, *, lost: bool) -> None:
        """Forfeit these games, and all after a disqualification. `lost` means the process ended."""
        for game in games[: self._limits.faults].tolist():
            self._forfeited[game] = True
            self.faults.append(self._fault(game, cause, lost=lost))
        if last := disqualifying(self.faults, self._limits):
            self._forfeited[last.deck - self._first_deck :] = True

    def _fault(self, game: int, cause: FaultCause, *, lost: bool) -> Fault:
        position, details = position_at(self._table, game), dict(cause.details)
        if position and cause.code == "refused_action":
            details["hand"] = position_at(self._table, game, with_offers=False)
        remedy = cause.remedy or refusal_remedy(cause.code, details, offers_vary=bool(position))
        return Fault(
            deck=self._first_deck + game,
            round=len(finished_rounds(self._table.log(game))) + 1,
            lost_process=lost,
            position=position,
            **cause._replace(details=details, remedy=remedy)._asdict(),
        )

    def _unfinished(self) -> Games:
        return np.flatnonzero(~(self._table.over | self._forfeited))

    def _in_play(self, games: Games) -> Games:
        """Drop the forfeited games."""
        return games[~self._forfeited[games]] if self.faults else games
