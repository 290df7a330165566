"""Playing a plan, keeping score, and comparing the entrants."""
