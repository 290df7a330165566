name: Season
decks: {count: 20, seed: the seed of the second week}
players: [cautious, basic, counter, custom, hi_lo, random, threshold, bots/steady.py]
history: season.json
transcripts: 1
