# The cautious player and the custom player on the same five decks, under the workshop rules.
# The decks were made with `bj-bench decks 5 --out configs/decks --seed 1`, the first seed tried.
name: Five decks
rules: workshop
decks:
  files: [decks/*.txt]
# Five decks are mostly luck, so the players then meet fresh ones. Those get a second verdict.
confirm: {count: 2000}
players:
  - cautious
  - custom
