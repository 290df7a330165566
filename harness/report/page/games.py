"""What the page shows of the games themselves, worked out from the stored moves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bj_bench.engine import VALUES, Round, hand_total
from bj_bench.engine.actions import HIT
from bj_bench.engine.arrays import Mask
from bj_bench.engine.cards import BLACKJACK
from bj_bench.engine.events import finished_rounds
from bj_bench.engine.game import open_table, replay_moves
from bj_bench.engine.rulesets.hands import Games
from bj_bench.engine.rulesets.moves import MoveRecord
from bj_bench.engine.rulesets.table import Table
from bj_bench.engine.text import printable

from ...core.faults import Fault
from ...core.results import PlayerResult, Results
from ...store.database import Database
from ...store.saved import load_batch

_CARDS_CHARTED = 260_000  # of each player's games: 5,000 packs
_CARDS_REPLAYED = 600_000  # of all players' games; each takes up to four bytes
_UP_VALUES = np.array(list(VALUES.values()))
_RESULTS = {"player": "W", "croupier": "L", None: "N"}


class MoveCounts:
    """How often a player met each hand and up card, and how often it hit."""

    def __init__(self) -> None:
        self._counts = np.zeros((2, BLACKJACK, 12, 2), np.intp)  # by soft, total, up value, hit

    def note(self, table: Table, games: Games, hits: Mask) -> None:
        soft, total, up = table.player.soft(games), table.player.total(games), table.up_card[games]
        np.add.at(self._counts, (soft.astype(int), total, _UP_VALUES[up], hits.astype(int)), 1)

    def rows(self) -> Iterator[tuple[str, list[int | None]]]:
        """Each hand, with its percentage of hits against 2 to 10 and the ace."""
        for soft, name, least in ((0, "hard", 4), (1, "soft", 12)):
            for total in range(least, BLACKJACK):
                counts = self._counts[soft, total, 2:].tolist()
                yield f"{name} {total}", [_percentage(*each) for each in counts]


class ReplayedGames(NamedTuple):
    charts: dict[str, MoveCounts]
    decks_charted: int
    games: list[tuple[str, list[str]]]  # for `replay.js`: each name, with its game on each deck
    decks_replayed: int


def replay_games(
    results: Results, database: Database, players: list[PlayerResult]
) -> ReplayedGames:
    charts = {player.name: MoveCounts() for player in players}
    games: dict[str, list[str]] = {player.name: [] for player in players}
    done = replayed = charted = cards = 0
    while done < results.decks["count"]:
        batch = load_batch(database, results, done + 1)
        # Bets take about as much room on the page as the cards do.
        width = batch.decks.cards.shape[1] * (2 if results.rules.spec.has_bets else 1)
        to_chart = min(len(batch.decks), max(0, _CARDS_CHARTED - cards) // width)
        room = max(0, _CARDS_REPLAYED // len(players) - cards) // width
        to_replay = min(len(batch.decks), results.transcripts - done, room)
        if (wanted := max(to_chart, to_replay)) <= 0:
            break
        for player in players:
            numbers = [index + 1 for index in batch.indexes[:wanted]]
            forfeits = player.forfeits(numbers)
            table = open_table(batch.decks.part(0, wanted), results.rules)
            if (record := database.moves(batch, player.number)) is not None:
                counted = np.array([number not in forfeits for number in numbers])
                _chart(table, record, counted, charts[player.name])
            games[player.name] += [
                _encode(table.log(row), forfeits, numbers[row]) for row in range(to_replay)
            ]
        done, cards = done + len(batch.decks), cards + len(batch.decks) * width
        charted, replayed = charted + wanted, replayed + max(to_replay, 0)
    return ReplayedGames(
        charts, charted, [(printable(name), games[name]) for name in games], replayed
    )


def _chart(table: Table, record: MoveRecord, counted: Mask, chart: MoveCounts) -> None:
    """Play the games again. Past a fault the moves are not the player's, so not all are counted."""
    for games, moves in replay_moves(table, record[: len(counted)]):
        decisions = counted[games] & (table.player.total(games) > 0)
        chart.note(table, games[decisions], moves[decisions] == HIT)


def _encode(log: bytes, forfeits: dict[int, Fault | None], deck: int) -> str:
    """Rounds joined by "/", then "!" and the reason if the deck was forfeited."""
    rounds = [_encode_round(each) for each in finished_rounds(log)]
    if deck not in forfeits:
        return "/".join(rounds)
    if (fault := forfeits[deck]) is None:
        return "!it was already disqualified"
    reason = f"{printable(fault.kind)} fault in round {fault.round}"
    return f"{'/'.join(rounds[: fault.round - 1])}!{reason}"


def _encode_round(played: Round) -> str:
    """Such as "85 13 AT 21 L", and then any bet."""
    hands = (played.player, played.croupier)
    words = [f"{''.join(hand).replace('10', 'T')} {hand_total(hand)[0]}" for hand in hands]
    return " ".join([*words, _RESULTS[played.winner], str(played.bet or "")]).rstrip()


def _percentage(stands: int, hits: int) -> int | None:
    """It reads 0 or 100 only for never or always."""
    if not (stands and hits):
        return 100 if hits else 0 if stands else None
    return min(max(round(100 * hits / (stands + hits)), 1), 99)
