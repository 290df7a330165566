"""What a player was being asked, in the words of a fault's report."""

import numpy as np

from bj_bench.engine import View
from bj_bench.engine.rulesets.table import Table
from bj_bench.engine.text import counted, listed
from bj_bench.engine.turn import BatchInfo
from bj_bench.engine.view import views


def asks_for_insurance(view: View) -> bool:
    return bool(view.hand) and not view.actions


def describe_position(view: View, *, with_offers: bool = True) -> str:
    if not view.hand:
        return f"asked for a bet with a pot of {view.pot:,}"
    total = f"{'soft ' if view.soft else ''}{view.total}"
    position = f"holding {', '.join(view.hand)} ({total}) against {view.up_card}"
    if asks_for_insurance(view):
        return f"asked about insurance, {position}"
    if view.rules.spec.has_offers:
        position += f" after {counted(view.splits, 'split')}" if view.splits else ""
        position += f", offered {listed(view.actions)}" if with_offers else ""
    return position


def view_at(table: Table, game: int) -> View:
    (view,) = views(BatchInfo(table.rules, b"", key=b""), table.turn(np.array([game])))
    return view


def position_at(table: Table, game: int, *, with_offers: bool = True) -> str:
    """Describe what a game waits for, if it has begun and its rules' offers vary by the hand."""
    if not table.rules.spec.has_offers:
        return ""
    view = view_at(table, game)
    return describe_position(view, with_offers=with_offers) if view.hand or view.pot else ""
