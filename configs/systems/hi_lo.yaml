# Hi-Lo, with its published indices. Under the default casino rules it plays as `hi_lo` does.
tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}
ramp: {2: 2, 3: 4, 4: 6, 5: 8}
insure: 3
indices:
  hard 16 v 10: stand from 0
  hard 16 v 9: stand from 5
  hard 15 v 10: stand from 4
  hard 13 v 2: stand from -1
  hard 13 v 3: stand from -2
  hard 12 v 2: stand from 3
  hard 12 v 3: stand from 2
  hard 12 v 4: stand from 0
  hard 12 v 5: stand from -2
  hard 12 v 6: stand from -1
  hard 11 v A: double from 1
  hard 10 v 10: double from 4
  hard 10 v A: double from 4
  hard 9 v 2: double from 1
  hard 9 v 7: double from 3
  pair 10 v 5: split from 5
  pair 10 v 6: split from 4
