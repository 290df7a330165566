"""Cautious, but sleeps for an hour on a king and a queen."""

import time


def decide(view):
    if view.hand == ("K", "Q"):
        time.sleep(3600)
    return "hit" if view.total < 12 else "stand"
