name: Stopped after it had added itself to its history
decks: {files: decks, seed: the seed of the run that has a confirmation}
confirm: {count: 10}
players: [cautious, custom, counter, random, {builtin: threshold, params: {limit: 15}}]
history: unfinished_season.json
transcripts: 1
