"""Working out the best chart for the casino rules, and the indices and bets of a count."""
