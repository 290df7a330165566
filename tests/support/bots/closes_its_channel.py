"""Cautious, but closes its files on a king and a queen."""

import os
import time


def decide(view):
    if view.hand == ("K", "Q"):
        os.closerange(3, 64)
        time.sleep(3600)
    return "hit" if view.total < 12 else "stand"
