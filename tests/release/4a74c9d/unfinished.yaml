name: Unfinished
decks: {count: 1000}
players: [cautious, basic, bots/soft.py, bots/fragile.py, bots/counts.py, bots/chart.csv, bots/empty]
luck: show
transcripts: 2
gates:
  - {player: soft, max_faults: 0}
  - {player: soft, not_worse_than: cautious, margin: 1}
  - {player: cautious, beats: fragile}
