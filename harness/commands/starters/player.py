"""A blackjack player for bj-bench. It is judged on the rounds that it wins from each deck.

Test it with `bj-bench check` and the path of this player.
"""

from bj_bench.engine import View


def decide(view: View) -> str:
    """Return "hit" or "stand". The view holds all that a person at the table could know:

    view.hand        your cards, such as ("A", "10", "5")
    view.total       their best total, always below 21
    view.soft        whether an ace among them counts 11
    view.up_card     the croupier's face-up card; view.up_value is its value, with an ace as 11
    view.unseen      how many cards of each rank have not been shown: {"A": 3, "2": 4, ...}
    view.cards_left  how many cards can still be drawn
    view.history     this game's finished rounds; view.score counts their winners
    view.rng         your own random.Random

    Many games are played at once, so keep no game's state in a global. For memory or parameters,
    write a class named Player with a method decide(self, view): each game gets a new one.
    """
    # No card can bust a soft hand, so a weak one may as well draw.
    if view.soft:
        return "hit" if view.total < 18 else "stand"

    # A hard hand draws less than a casino's chart says: every card taken is one fewer for later
    # rounds. To do better, look at view.up_value and view.unseen.
    return "hit" if view.total < 12 else "stand"
