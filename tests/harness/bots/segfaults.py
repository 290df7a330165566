"""Cautious, but reads address zero on a king and a queen."""

import ctypes


def decide(view):
    if view.hand == ("K", "Q"):
        ctypes.string_at(0)
    return "hit" if view.total < 12 else "stand"
