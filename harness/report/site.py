"""A run's public site. Every word in it comes from the public copy of the results."""

import json
from dataclasses import asdict
from typing import Any

from ..analysis.distance import distance
from ..core.results import PlayerResult, Results
from ..core.standings import Standings
from ..store.layout import BADGE, MARKDOWN
from ..store.saved import database_of, date_of
from .badge import badge
from .games import StoredGames
from .markdown import markdown
from .page import page
from .public import public_results
from .verdict import verdict

INDEX, STANDINGS = "index.html", "standings.json"
FORMAT = 1  # of the standings


def site(results: Results) -> dict[str, str]:
    """Return each file's text by its name. `STANDINGS` is first, as it marks a folder as a site."""
    public = public_results(results)
    heading = {"format": FORMAT, "name": public.name, "date": date_of(database_of(results))}
    return {
        STANDINGS: json.dumps(heading | _standings(public), indent=2) + "\n",
        INDEX: page(public, private=results),
        MARKDOWN: markdown(public, StoredGames(results)),
        BADGE: badge(public),
    }


def _standings(results: Results) -> dict[str, Any]:
    places = Standings.of(results).plain_places(results.ranked_by)
    return {
        "rules": results.rules.settings(),
        "metric": results.metric,
        "ranked_by": results.ranked_by,
        "decks": results.decks["count"],
        "baseline": results.baseline,
        "verdict": " ".join(verdict(results).sentences),
        "players": [_player(results, each, places.get(each.name)) for each in results.players],
        "confirmation": results.confirmation and _standings(results.confirmation),
    }


def _player(results: Results, player: PlayerResult, place: int | None) -> dict[str, Any]:
    figures = {
        "place": place,
        "rank": player.rank,
        "worst_rank": player.worst_rank,
        "score": getattr(player, results.ranked_by),
        "low": player.low,
        "high": player.high,
    }
    from_perfect = distance(results, player)
    movement = results.season and results.season.movements.get(player.name)
    return {
        "name": player.name,
        "status": player.status,
        **(figures if place else dict.fromkeys(figures)),
        "shortfall": from_perfect and from_perfect.shortfall,
        "money": asdict(player.money) if player.money else None,
        "faults": player.faults,
        "flags": player.flags,
        "movement": asdict(movement) if movement else None,
    }
