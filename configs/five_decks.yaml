# The workshop's task: the cautious player and the custom player on the same five decks.
# The decks were made with `bj-bench decks 5 --out configs/decks --seed 1`.
name: Five decks
rules: workshop
decks:
  files: [decks/*.txt]
# Five decks are mostly luck, so the players then meet fresh ones. That verdict is given apart.
confirm: {count: 2000}
players:
  - cautious
  - custom
