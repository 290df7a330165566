"""The worker's side of the sandbox: what a player may read, and starting, timing and ending it."""
