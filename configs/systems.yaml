# Five counting systems on six packs, each betting from 1 to 8 units, as `bj-bench solve` completed
# them from their tags. The baseline is Hi-Lo with its published indices and a cautious ramp.
name: Counting systems
rules: {preset: casino, max_bet: 40}
metric: desirability
decks:
  count: 50000
players:
  - path: systems/hi_lo.yaml
  - path: systems/hi_lo_solved.yaml
  - path: systems/ko.yaml
  - path: systems/hi_opt_2.yaml
  - path: systems/omega_2.yaml
  - path: systems/zen.yaml
