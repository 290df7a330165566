# The Zen count.
# Solved for 6 packs, casino rules.
tags: {2-3: 1, 4-6: 2, 7: 1, 8-9: 0, 10: -2, A: -1}
ramp: {2: 3, 3: 5, 4: 7, 5: 8}
insure: 5
indices:
  hard 16 v 10: stand from 0
  hard 12 v 3: stand from 2
  hard 15 v 10: stand from 6
  hard 11 v A: double from 2
  hard 12 v 2: stand from 5
  hard 9 v 2: double from 1
  pair 10 v 6: split from 8
  pair 10 v 5: split from 9
  hard 12 v 4: stand from 0
  hard 8 v 6: double from 3
  soft 19 v 6: double from 1
  hard 13 v 2: stand from -1
  pair 10 v 4: split from 11
  soft 19 v 5: double from 2
  hard 10 v 10: double from 7
  soft 18 v 2: double from 1
  hard 9 v 7: double from 6
  hard 10 v A: double from 6
  hard 12 v 6: stand from -2
  hard 8 v 5: double from 6
  hard 13 v 3: stand from -3
  hard 12 v 5: stand from -3
  soft 19 v 4: double from 5
  soft 14 v 4: double from 3
  soft 17 v 2: double from 1
  pair 10 v 3: split from 13
  hard 9 v 3: double from -2
  soft 13 v 4: double from 5
  hard 14 v 2: stand from -6
  hard 13 v 4: stand from -6
