"""Grading whole programs, each of which reads a deck file and prints a transcript."""
