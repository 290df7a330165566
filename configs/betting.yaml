# The betting game: flat bettors against the custom player, which bets by the unseen cards.
name: Betting
rules: {preset: betting, pot: 1000, max_bet: 50}
decks:
  count: 5000
players:
  - cautious
  - basic
  - custom
