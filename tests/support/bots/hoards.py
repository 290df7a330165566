"""Cautious, but asks for 2 GB on a king and a queen."""


def decide(view):
    if view.hand == ("K", "Q"):
        bytes(2**31)
    return "hit" if view.total < 12 else "stand"
