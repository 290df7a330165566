name: Betting
rules: {preset: betting, pot: 60, max_bet: 25}
decks: {count: 12, seed: the seed of the betting run}
players: [cautious, bots/soft.py]
transcripts: 2
