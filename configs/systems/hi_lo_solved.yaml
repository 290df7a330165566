# Hi-Lo, completed as the other systems are, so that it meets them on equal terms.
# Solved for 6 packs, casino rules.
tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}
ramp: {1: 3, 2: 7, 3: 8}
insure: 3
indices:
  hard 16 v 10: stand from 0
  hard 12 v 3: stand from 2
  hard 11 v A: double from 1
  pair 10 v 6: split from 5
  hard 9 v 2: double from 1
  pair 10 v 5: split from 5
  hard 15 v 10: stand from 4
  hard 12 v 2: stand from 3
  hard 8 v 6: double from 2
  hard 12 v 4: stand from 0
  soft 19 v 6: double from 1
  soft 19 v 5: double from 1
  hard 10 v 10: double from 4
  hard 9 v 7: double from 3
  hard 13 v 2: stand from -1
  pair 10 v 4: split from 7
  hard 8 v 5: double from 3
  hard 10 v A: double from 4
  hard 12 v 6: stand from -1
  soft 18 v 2: double from 0
  hard 12 v 5: stand from -2
  hard 16 v 9: stand from 5
  soft 14 v 4: double from 2
  hard 13 v 3: stand from -2
  soft 19 v 4: double from 3
  soft 18 v A: stand from 1
  hard 9 v 3: double from -1
  pair 10 v 3: split from 8
  soft 13 v 4: double from 3
  hard 10 v 9: double from -2
