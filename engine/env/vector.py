"""The Gymnasium environment that plays many games at once, on one table."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..arrays import Counts, Floats, Mask
from ..decks.array import Decks
from ..errors import InputError
from ..game import open_table
from ..observation import Observation, observe
from ..offers import HIT_OR_STAND, NOTHING
from ..rules import CHIP
from ..rulesets.hands import Games
from ..rulesets.money_table import MoneyTable
from ..turn import BatchInfo
from ..view_arrays import ViewArrays
from .settings import GAME_OVER, KEY_SIZE, EnvSettings


class MaskedActions(MultiDiscrete):
    """An action for each game. `sample` also takes the masks as `info` has them, in one array."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        if mask.shape != (shape := (len(self), int(self.nvec[0]))):
            raise InputError(f"the masks must have the shape {shape}: {mask.shape}")
        actions: NDArray[np.int64] = ((1 + self.np_random.random(shape)) * mask).argmax(axis=1)
        return actions


class BlackjackVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """The step after an episode's last ignores that game's action, and deals it a new deck."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - as Gymnasium has it

    def __init__(self, num_envs: int = 1, render_mode: None = None, **arguments: Any) -> None:
        if num_envs < 1:
            raise InputError(f"num_envs must be at least 1, not {num_envs}")
        if render_mode:
            raise InputError("only the single environment renders")
        self.num_envs = num_envs
        self._settings = EnvSettings(**arguments)
        self.single_observation_space = self._settings.observation_space
        self.single_action_space = self._settings.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = MaskedActions(np.full(num_envs, len(self._settings.actions)))
        self._games = np.arange(num_envs)
        self._rewarded = np.zeros(num_envs)
        self._terminated = np.zeros(num_envs, np.bool_)
        self._decks_dealt = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a new deck in every game, or only where `options["reset_mask"]` is true."""
        super().reset(seed=seed)
        if (mask := (options or {}).get("reset_mask")) is None or not self._decks_dealt:
            mask = np.ones(self.num_envs, np.bool_)
            self._open_table()
        elif np.shape(mask) != (self.num_envs,):
            raise InputError(f"reset_mask must have the shape ({self.num_envs},)")
        self._table.play_on(self._with_new_decks(np.flatnonzero(mask)))
        return self._next_decisions(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Mask, Mask, dict[str, Any]]:
        if not self._decks_dealt:
            raise ResetNeeded("call `reset` before `step`")
        table, restarting = self._table, self._terminated.copy()
        waiting = (~table.over).nonzero()[0]
        between_rounds = table.make_moves(waiting, self._moves(actions).take(waiting))
        # Dealing costs much the same for few games as for many, so new decks join the others.
        beginning = self._with_new_decks(restarting.nonzero()[0])
        table.play_on(np.concatenate([between_rounds, beginning]))
        observations = self._next_decisions()

        # What a new deck wins before its first decision is paid with that decision.
        scores = np.where(restarting, 0.0, table.scores())
        rewards, self._rewarded = scores - self._rewarded, scores
        self._terminated = table.over & ~restarting
        truncated = np.zeros(self.num_envs, np.bool_)
        return observations, rewards, self._terminated.copy(), truncated, self._info()

    def action_masks(self) -> Mask:
        """Tell which actions are on offer in each game. Any other acts as the first of them."""
        if not self._decks_dealt:
            raise ResetNeeded("call `reset` before `action_masks`")
        return self._settings.masks(self._offers(), self._pots())

    def _offers(self) -> NDArray[np.uint8]:
        table = self._table
        offers = table.legal_actions(self._games) * ~table.waits_for_bet(self._games)
        return np.where(table.over, np.uint8(GAME_OVER), offers)

    def _pots(self) -> Counts | None:
        return self._table.pot if isinstance(self._table, MoneyTable) else None

    def _info(self) -> dict[str, Any]:
        if not self._settings.has_masks:
            return {}
        every_game = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": every_game}

    def _moves(self, actions: ArrayLike) -> Counts:
        settings, count = self._settings, len(self._settings.actions)
        if (given := np.asarray(actions)).shape != (self.num_envs,):
            raise InputError(f"the actions must have the shape ({self.num_envs},): {given.shape}")
        if given.dtype.kind not in "biu" or given.min() < 0 or given.max() >= count:
            for action in given.tolist():
                if action not in settings.actions:
                    raise settings.not_an_action(action)
        offers = self._offers() if settings.has_masks else HIT_OR_STAND
        moves: Counts = settings.moves[offers, given.astype(np.intp)]
        if settings.has_bets:
            moves[(offers == NOTHING) & ~settings.can_pay(self._pots(), moves)] = CHIP
        return moves

    def _open_table(self) -> None:
        settings, self._decks_dealt = self._settings, 0
        cards = np.tile(settings.cards.astype(np.uint8), (self.num_envs, 1))
        decks = Decks(cards, self.np_random.bytes(KEY_SIZE), packs=settings.packs)
        self._table = open_table(decks, settings.rules)
        self._batch = BatchInfo(settings.rules, decks.contents(), key=b"")

    def _with_new_decks(self, games: Games) -> Games:
        """Set these games up with newly shuffled decks, and return them."""
        if games.size:
            cards = self._settings.cards[np.newaxis].repeat(len(games), axis=0)
            self.np_random.permuted(cards, axis=1, out=cards)  # quickest on 64-bit numbers
            self._table.replace_decks(games, Decks(cards.astype(np.uint8), first=self._decks_dealt))
            self._table.set_up(games)
            self._decks_dealt += len(games)
            self._rewarded[games], self._terminated[games] = 0, False
        return games

    def _next_decisions(self) -> Observation:
        table = self._table
        while self._settings.set_answers:
            offers, moves = self._offers(), np.zeros(self.num_envs, np.intp)
            for question, answer in self._settings.set_answers.items():
                moves[offers == question] = answer
            if not (asked := moves.nonzero()[0]).size:
                break
            table.act(asked, moves.take(asked))
        observations = observe(ViewArrays(self._batch, table.turn(self._games, with_logs=False)))
        observations[table.over.nonzero()[0]] = 0
        return observations
