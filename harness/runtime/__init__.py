"""The code that runs inside a player's process.

A confined player can read this folder and the engine, and nothing else of bj-bench. NumPy is
imported only for a player with batch methods, and only once the process is confined: it is slow to
import, and threads that it started earlier would escape Landlock.
"""
