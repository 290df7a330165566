<?xml version="1.0" encoding="utf-8"?>
<testsuites name="Generated, with a fault" tests="4" failures="2">
  <testsuite name="gates" tests="1" failures="1">
    <testcase classname="gates" name="every player has no faults">
      <failure message="fragile had 4 faults" />
    </testcase>
  </testsuite>
  <testsuite name="players" tests="3" failures="1">
    <testcase classname="players" name="soft">
      <system-out>rank: 1-2
rounds won: 588
rounds played: 1,376
win rate: 42.7%
wins per deck: 4.200
adjusted: 4.312
95% interval: 4.266 to 4.358
faults: 0</system-out>
    </testcase>
    <testcase classname="players" name="cautious">
      <system-out>rank: 1-2
rounds won: 586
rounds played: 1,404
win rate: 41.7%
wins per deck: 4.186
adjusted: 4.275
95% interval: 4.232 to 4.318
faults: 0</system-out>
    </testcase>
    <testcase classname="players" name="fragile">
      <failure message="fragile forfeited 4 decks by faults, and 57 more by being disqualified at deck 83">fragile forfeited 4 decks by faults, and 57 more by being disqualified at deck 83. The first:
fragile, deck 8, round 4: ValueError: no luck
  | Traceback (most recent call last):
  |   File "bots/fragile.py", line 3, in decide
  |     raise ValueError("no luck")
  | ValueError: no luck</failure>
      <system-out>rank: 3
rounds won: 329
rounds played: 784
win rate: 42.0%
wins per deck: 2.350
adjusted: 2.395
95% interval: 2.035 to 2.755
faults: 4</system-out>
    </testcase>
  </testsuite>
</testsuites>
