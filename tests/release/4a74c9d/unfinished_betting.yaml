name: Unfinished betting
rules: {preset: betting, reshuffle: true}
decks: {count: 130, seed: the seed of the unfinished betting run}
players: [random, bots/soft.py]
luck: show
transcripts: 2
