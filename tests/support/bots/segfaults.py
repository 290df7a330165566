"""Cautious, but has a segmentation fault on a king and a queen."""

import faulthandler


def decide(view):
    if view.hand == ("K", "Q"):
        faulthandler._sigsegv()
    return "hit" if view.total < 12 else "stand"
