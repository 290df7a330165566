# Every entry in submissions/. There is no seed here, so each run draws a fresh secret one.
name: Leaderboard
decks:
  count: 2000
players:
  - cautious
  - custom
  - path: ../submissions/*
baseline: cautious
# No gate is about the entries, so that one entrant's fault cannot stop the others' ranking.
gates:
  - {player: custom, beats: cautious}
