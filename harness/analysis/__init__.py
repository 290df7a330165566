"""What recorded games show of a player: each decision's cost, its habits, and its shortfall."""
