"""The conditions of a run in words: its size, its rules and its sandbox."""

from bj_bench.engine import Rules
from bj_bench.engine.text import counted

from ..core.results import Results
from ..sandbox.registry import sandbox_with


def sizes(results: Results) -> str:
    players, decks = (
        counted(len(results.players), "player"),
        counted(results.decks["count"], "deck"),
    )
    limit = ""
    if most := results.until_decided:
        limit = " (the most allowed)" if results.decks["count"] == most else f" of at most {most:,}"
    if results.distinct_decks < results.decks["count"]:
        limit += f" ({results.distinct_decks:,} different)"
    packs, rules = results.decks.get("packs"), results.rules
    if packs and max(packs, rules.spec.packs) > 1:
        limit += f", each a shoe of {counted(packs, 'pack')}"
    return f"{players}, {decks}{limit}, {named_rules(rules)}"


def named_rules(rules: Rules) -> str:
    changed = settings(rules, only_changed=True)
    return f"{rules.preset} rules{changed and f' ({changed})'}"


def settings(rules: Rules, *, only_changed: bool = False) -> str:
    """List the rules' settings as a config spells them."""
    usual = Rules(preset=rules.preset).settings()
    usual["pot"] = Rules(preset=rules.preset, max_bet=rules.max_bet).pot
    return ", ".join(
        f"{name}: {str(value).lower()}"
        for name, value in rules.settings().items()
        if not only_changed or value != usual.get(name)
    )


def sandbox(results: Results) -> str:
    if not results.sandbox:
        return "none needed: no player had code of its own"
    kind = sandbox_with(results.sandbox)
    caveat = "" if kind and kind.hides_files else " (players could read the decks)"
    return ", ".join(results.sandbox) + caveat
