"""Cautious, but ends its process on a king and a queen."""

import os


def decide(view):
    if view.hand == ("K", "Q"):
        os._exit(0)
    return "hit" if view.total < 12 else "stand"
