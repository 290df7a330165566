"""The work that is handed to a worker: one entrant on one batch of decks."""
