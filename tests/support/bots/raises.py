"""Cautious, but raises on a king and a queen."""


def decide(view):
    if view.hand == ("K", "Q"):
        raise ValueError("no luck")
    return "hit" if view.total < 12 else "stand"
