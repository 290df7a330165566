"""The Gymnasium environment that plays many games at once, on one table."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..actions import DECLINE, STAND
from ..arrays import Floats, Mask
from ..decks.array import Decks
from ..errors import InputError
from ..game import open_table
from ..observation import OBSERVATION_SIZE, Observation, observe
from ..rules import CHIP
from ..rulesets.hands import Games
from ..turn import BatchInfo
from ..view_arrays import ViewArrays
from .settings import FIRST_CODE, KEY_SIZE, EnvSettings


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
        self.action_space = batch_space(self.single_action_space, num_envs)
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
        self._deal_new_decks(np.flatnonzero(mask))
        return self._next_decisions(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Mask, Mask, dict[str, Any]]:
        if not self._decks_dealt:
            raise ResetNeeded("call `reset` before `step`")
        table, moves, restarting = self._table, self._moves(actions), self._terminated.copy()
        waiting = np.flatnonzero(~table.over)
        moves = moves.take(waiting)
        if self._settings.has_masks:
            moves[(table.legal_actions(waiting) >> moves & 1) == 0] = STAND
        table.act(waiting, moves)
        self._deal_new_decks(np.flatnonzero(restarting))
        observations = self._next_decisions()

        # What a new deck wins before its first decision is paid with that decision.
        scores = np.where(restarting, 0.0, table.outcome().score(table.rules.spec.metrics[0]))
        rewards, self._rewarded = scores - self._rewarded, scores
        self._terminated = table.over & ~restarting
        truncated = np.zeros_like(restarting)
        return observations, rewards, self._terminated.copy(), truncated, self._info()

    def action_masks(self) -> Mask:
        """Tell which actions are on offer in each game. Any other action means standing."""
        if not self._decks_dealt:
            raise ResetNeeded("call `reset` before `action_masks`")
        offers = self._table.legal_actions(np.arange(self.num_envs)) * ~self._table.over
        return self._settings.masks.take(offers, axis=0)

    def _info(self) -> dict[str, Any]:
        if not self._settings.has_masks:
            return {}
        every_game = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": every_game}

    def _moves(self, actions: ArrayLike) -> NDArray[np.uint8]:
        if (given := np.asarray(actions)).shape != (self.num_envs,):
            raise InputError(f"the actions must have the shape ({self.num_envs},): {given.shape}")
        known = np.any([given == action for action in self._settings.actions], axis=0)
        if not known.all():
            raise self._settings.not_an_action(given[~known].tolist()[0])
        moves: NDArray[np.uint8] = given.astype(np.uint8) + np.uint8(FIRST_CODE)
        return moves

    def _open_table(self) -> None:
        settings, self._decks_dealt = self._settings, 0
        cards = np.tile(settings.cards, (self.num_envs, 1))
        decks = Decks(cards, self.np_random.bytes(KEY_SIZE), packs=settings.packs)
        self._table = open_table(decks, settings.rules)
        self._batch = BatchInfo(settings.rules, decks.contents(), key=b"")

    def _deal_new_decks(self, games: Games) -> None:
        if not games.size:
            return
        cards = self.np_random.permuted(np.tile(self._settings.cards, (len(games), 1)), axis=1)
        self._table.replace_decks(games, Decks(cards, first=self._decks_dealt))
        self._table.begin(games)
        self._decks_dealt += len(games)
        self._rewarded[games], self._terminated[games] = 0, False

    def _next_decisions(self) -> Observation:
        table = self._table
        waiting = np.flatnonzero(~table.over)
        while table.rules.spec.has_bets:
            is_bet = table.waits_for_bet(waiting)
            if not (is_asked := is_bet | table.waits_for_insurance(waiting)).any():
                break
            moves = np.where(is_bet.compress(is_asked), CHIP, DECLINE)
            waiting = table.act(waiting.compress(is_asked), moves)
        waiting = np.flatnonzero(~table.over)
        observations = np.zeros((self.num_envs, OBSERVATION_SIZE), np.float32)
        turn = table.turn(waiting, with_logs=False)
        observations[waiting] = observe(ViewArrays(self._batch, turn))
        return observations
