"""The exact solver of the workshop game, and the training of `custom`. It is not a player."""
