"""What to do about a move that the rules refuse."""

from collections.abc import Mapping

from bj_bench.engine import Rules
from bj_bench.engine.rules import CHIP

_WHEN_OFFERED = {
    "hit": "split aces take no more cards",
    "double": "doubling is offered only on two cards, as far as the rules and the pot allow",
    "split": "splitting is offered only on a pair, as far as the rules and the pot allow",
    "surrender": "surrender needs `surrender: true` under `rules`, and is offered only on a "
    "round's first two cards",
}
_FOR_BETS = {
    "not positive": f"a player cannot sit a round out, so bet at least {CHIP}",
    "more than max_bet": f"bet at most view.rules.max_bet, which is {Rules.max_bet} by default",
}


def refusal_remedy(code: str, details: Mapping[str, str], *, offers_vary: bool) -> str:
    """Return the remedy for a refused bet or action, and an empty string for any other fault."""
    if code == "refused_bet":
        return _FOR_BETS.get(details.get("refusal", ""), "")
    action = details.get("answer", "").lower()
    if code != "refused_action" or action not in _WHEN_OFFERED:
        return ""
    if not offers_vary:  # these rules only ever offer to hit or stand
        return f"to {action}, play with --rules casino, or `rules: casino` in a config"
    return f'{_WHEN_OFFERED[action]}, so test `"{action}" in view.actions` first'
