"""Cautious, but calls sys.exit on a king and a queen."""

import sys


def decide(view):
    if view.hand == ("K", "Q"):
        sys.exit(3)
    return "hit" if view.total < 12 else "stand"
