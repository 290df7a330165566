name: Workshop from files
rules: {top: last, soft_17: hit, out_of_cards: void}
decks: {files: decks, seed: the seed of the players' random numbers}
players: [cautious, basic, random, bots/chart.csv]
metric: margin
