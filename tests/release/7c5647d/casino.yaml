name: Casino, with faults
rules: casino
decks: {count: 12, packs: 2, seed: the seed of the finished casino run}
players: [basic, hi_lo, custom, bots/splits.py, bots/odd_bet.py, bots/indexes.py, bots/no_start.py]
transcripts: 1
