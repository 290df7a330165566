"""Cautious, but loops for ever on a king and a queen."""


def decide(view):
    if view.hand == ("K", "Q"):
        while True:
            pass
    return "hit" if view.total < 12 else "stand"
