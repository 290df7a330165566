"""Decks: as arrays, in files, and shuffled from a seed."""
