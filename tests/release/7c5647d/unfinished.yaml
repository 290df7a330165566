name: Unfinished casino
rules: {preset: casino, soft_17: hit}
decks: {count: 12, packs: 2}
players: [basic, bots/indexes.py, hi_lo, bots/no_start.py, bots/steady.py, custom]
bankroll: 500
transcripts: 1
gates: [{player: hi_lo, max_faults: 0}]
