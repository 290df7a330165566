"""Cautious, but doubles down on a king and a queen."""


def decide(view):
    if view.hand == ("K", "Q"):
        return "double"
    return "hit" if view.total < 12 else "stand"
