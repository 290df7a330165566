name: A class
decks: {count: 20, seed: the seed of the run of a class}
players: [cautious, {submissions: export, roster: roster.csv}]
transcripts: 1
