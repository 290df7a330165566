"""Twins of some built-in players, which give the same answers for many games at once.

A run asks a twin in its player's place. Twins are kept apart so that the players themselves stay
short, and need no NumPy.
"""
