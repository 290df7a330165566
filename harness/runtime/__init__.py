"""The code that runs inside a player's process.

A confined player can read this folder and the engine, and nothing else of bj-bench. It uses the
standard library alone: NumPy is slow to import, and its threads would escape Landlock.
"""
