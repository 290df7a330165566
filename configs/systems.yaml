# Five counting systems on six packs, each betting from 1 to 8 units. Hi-Lo has its published
# indices and a cautious ramp; `bj-bench solve` worked out the others' from their tags.
name: Counting systems
rules: {preset: casino, max_bet: 40}
metric: desirability
decks:
  count: 50000
players:
  - path: systems/hi_lo.yaml
  - path: systems/ko.yaml
  - path: systems/hi_opt_2.yaml
  - path: systems/omega_2.yaml
  - path: systems/zen.yaml
