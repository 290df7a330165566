"""Cautious, but answers with a list on a king and a queen."""


def decide(view):
    if view.hand == ("K", "Q"):
        return ["hit"]
    return "hit" if view.total < 12 else "stand"
