name: Generated, with a fault
decks: {count: 140, seed: the seed of the run with a fault}
players: [cautious, bots/fragile.py, bots/soft.py]
limits: {faults: 4}
transcripts: 2
gates: [no_faults]
