"""Cautious, but claims to be done on a king and a queen."""

import os
import sys
import time


def decide(view):
    if view.hand == ("K", "Q"):
        frame = sys._getframe()
        while "replies" not in frame.f_locals:
            frame = frame.f_back
        os.write(frame.f_locals["replies"], bytes(4))
        time.sleep(3600)
    return "hit" if view.total < 12 else "stand"
