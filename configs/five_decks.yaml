# The workshop's task: the cautious player and the custom player on the same five decks.
# The decks were made with `bj-bench decks 5 --out configs/decks --seed 1`.
name: Five decks
rules: workshop
decks:
  files: [decks/*.txt]
players:
  - cautious
  - custom
