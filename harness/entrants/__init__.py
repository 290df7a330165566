"""Who plays: each kind of player, and how its files are taken in."""
