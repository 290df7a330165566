# KO, which is unbalanced, and so needs no true count. Its `start` is for six packs.
# Solved for 6 packs, casino rules.
tags: {2-7: 1, 8-9: 0, 10: -1, A: -1}
start: -20
ramp: {-3: 2, -2: 4, -1: 5, 0: 6, 1: 8}
insure: 2
indices:
  hard 16 v 10: stand from -6
  hard 12 v 3: stand from -2
  hard 11 v A: double from -3
  hard 9 v 2: double from -4
  pair 10 v 6: split from 6
  hard 15 v 10: stand from 5
  hard 12 v 2: stand from 2
  pair 10 v 5: split from 7
  hard 10 v 10: double from 3
  hard 8 v 6: double from -1
  hard 12 v 4: stand from -7
  soft 19 v 6: double from -4
  pair 10 v 4: split from 10
  hard 9 v 7: double from 4
  soft 19 v 5: double from -2
  hard 10 v A: double from 3
  soft 18 v 2: double from -5
  hard 8 v 5: double from 4
  hard 13 v 2: stand from -13
  soft 19 v 4: double from 2
  soft 14 v 4: double from -1
  pair 10 v 3: split from 13
  soft 17 v 2: double from -4
  soft 13 v 4: double from 2
  soft 18 v A: stand from -4
  hard 12 v 6: stand from -19
  hard 8 v 4: double from 9
  soft 20 v 6: double from 6
  soft 20 v 5: double from 7
  soft 16 v 3: double from 2
