"""The game itself: cards, decks, rules, a player's view and transcripts.

Every sandboxed player imports this package as it starts, so the names that need NumPy are
loaded on first use.
"""

from typing import TYPE_CHECKING

from bj_bench.engine.cards import RANKS, VALUES, hand_total
from bj_bench.engine.errors import InputError
from bj_bench.engine.events import Round
from bj_bench.engine.lazy import loaded_on_use
from bj_bench.engine.positions import make_view
from bj_bench.engine.rules import Rules
from bj_bench.engine.transcript import transcript
from bj_bench.engine.view import Action, Score, View

if TYPE_CHECKING:
    from bj_bench.engine.betting_odds import expected_return
    from bj_bench.engine.croupier import croupier_odds
    from bj_bench.engine.deckfile import read_decks
    from bj_bench.engine.game import play_game
    from bj_bench.engine.odds import ActionValues, action_values
    from bj_bench.engine.view_arrays import ViewArrays

__all__ = [
    "RANKS",
    "VALUES",
    "Action",
    "ActionValues",
    "InputError",
    "Round",
    "Rules",
    "Score",
    "View",
    "ViewArrays",
    "action_values",
    "croupier_odds",
    "expected_return",
    "hand_total",
    "make_view",
    "play_game",
    "read_decks",
    "transcript",
]

if not TYPE_CHECKING:
    __getattr__ = loaded_on_use(
        __name__,
        ActionValues="odds",
        ViewArrays="view_arrays",
        action_values="odds",
        croupier_odds="croupier",
        expected_return="betting_odds",
        play_game="game",
        read_decks="deckfile",
    )
