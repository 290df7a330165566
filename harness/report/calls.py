"""What each language model used, and its costliest habits."""

from dataclasses import replace

from ..core.results import PlayerResult, Results
from ..store.layout import CALLS
from .games import StoredGames
from .table import Column, TextTable

_HABITS = 3
_COLUMNS = {
    "calls": "calls",
    "re-asks": "reasks",
    "tokens\nin": "input_tokens",
    "tokens\nout": "output_tokens",
}
CALLS_LEGEND = (
    "A re-ask follows a reply that named no answer. These calls were on the decks that count; "
    f"the run's {CALLS} also has any that were made ahead of an early stop or a disqualification."
)


def with_habits(results: Results) -> Results:
    """Add each model's costliest habits to its figures."""

    def described(player: PlayerResult) -> PlayerResult:
        if not (player.model and player.rounds):
            return player
        unit = results.game_metric.unit
        habits = [
            f"{each.description}; that change would gain {each.gain:.3f} {unit}."
            for each in StoredGames(results).habits(player).costliest()[:_HABITS]
        ]
        return replace(player, model=replace(player.model, habits=habits))

    return replace(results, players=[*map(described, results.players)])


def calls_table(results: Results) -> TextTable:
    if not (models := {each.name: each.model for each in results.players if each.model}):
        return []
    figures = (
        Column(heading, [f"{getattr(each, name):,}" for each in models.values()])
        for heading, name in _COLUMNS.items()
    )
    return [Column("player", [*models], is_name=True), *figures]
