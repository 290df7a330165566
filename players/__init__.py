"""The built-in players, and the solver that rates them.

Each player uses only the engine's public names, as a submission would.
"""

# Each player's name in a config, and its name in a transcript.
BUILT_IN = {
    "cautious": "caution player",
    "custom": "custom player",
    "random": "random",
    "threshold": "threshold",
    "basic": "basic",
    "counter": "counter",
    "hi_lo": "hi_lo",
}
