"""Plays a round from a fresh shoe in the best way, but now and then takes the next best action."""

import math

from bj_bench.engine import VALUES, Action, View, action_values

_CHOICES: dict[object, list[tuple[float, Action]]] = {}  # best first, for each position met


class Player:
    def __init__(self, slip: float, within: float = math.inf) -> None:
        """It slips with this chance, wherever that costs less than `within`."""
        self._slip, self._within = slip, within

    def decide(self, view: View) -> Action:
        position = *sorted(VALUES[card] for card in view.hand), view.up_value, view.actions
        if position not in _CHOICES:
            values = action_values(view).offered
            _CHOICES[position] = sorted(((v, each) for each, v in values.items()), reverse=True)
        (most, best), *others = _CHOICES[position]
        slips = others and most - others[0][0] < self._within and view.rng.random() < self._slip
        return others[0][1] if slips else best
