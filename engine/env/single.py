"""The Gymnasium environment that plays one game at a time."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded

from ..arrays import Mask
from ..game import batch_of_one
from ..history import finished_rounds
from ..observation import OBSERVATION_SIZE, Observation, observe
from ..offers import NOTHING
from ..rules import CHIP
from ..rulesets.registry import rule_set
from ..rulesets.single import SingleGame
from ..transcript import transcript
from .settings import GAME_OVER, KEY_SIZE, EnvSettings


class BlackjackEnv(Env[Observation, np.int64]):
    """An episode is one shuffled deck, and its rewards add up to that deck's score."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - as Gymnasium has it

    def __init__(self, render_mode: str | None = None, **arguments: Any) -> None:
        self.render_mode = render_mode
        self._settings = EnvSettings(**arguments)
        self.observation_space = self._settings.observation_space
        self.action_space = self._settings.action_space
        self._game: SingleGame | None = None
        self._rewarded: float = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        rules = self._settings.rules
        deck = self.np_random.permutation(self._settings.cards).astype(np.uint8).tobytes()
        self._game = rule_set(rules).single_game(deck, rules, self.np_random.bytes(KEY_SIZE))
        self._batch, self._rewarded = batch_of_one(deck, rules), 0
        return self._next_decision(self._game), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (game := self._game) is None:
            raise ResetNeeded("call `reset` before `step`")
        if np.ndim(action) or action not in self._settings.actions:
            raise self._settings.not_an_action(action)
        if not game.over:
            move = self._settings.moves.item(game.offers, int(action))
            is_too_much = game.offers == NOTHING and not self._settings.can_pay(game.pot, move)
            game.act(CHIP if is_too_much else move)
        observation = self._next_decision(game)
        reward = (score := game.score) - self._rewarded
        self._rewarded = score
        return observation, float(reward), game.over, False, self._info()

    def action_masks(self) -> Mask:
        """Tell which actions are on offer. Any other has the effect of the first of them."""
        if (game := self._game) is None:
            raise ResetNeeded("call `reset` before `action_masks`")
        return self._settings.masks(GAME_OVER if game.over else game.offers, game.pot)

    def render(self) -> Any:
        """Return the transcript of the episode's finished rounds."""
        if self.render_mode != "ansi" or self._game is None:
            return None
        rounds = finished_rounds(bytes(self._game.log))
        return transcript("agent", rounds, pot=self._settings.rules.pot)

    def _info(self) -> dict[str, Any]:
        has_masks = self._settings.has_masks
        return {"action_mask": self.action_masks().view(np.int8)} if has_masks else {}

    def _next_decision(self, game: SingleGame) -> Observation:
        set_answers = self._settings.set_answers
        while game.offers in set_answers and not game.over:
            game.act(set_answers[game.offers])
        if game.over:
            return np.zeros(OBSERVATION_SIZE, np.float32)
        return observe(game.view(self._batch))
