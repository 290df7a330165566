<?xml version="1.0" encoding="utf-8"?>
<testsuites name="Betting" tests="2" failures="1">
  <testsuite name="gates" tests="0" failures="0" />
  <testsuite name="players" tests="2" failures="1">
    <testcase classname="players" name="cautious">
      <system-out>rank: 1-2
return per bet: -0.0250
ruined: 0.0%
money per deck: -1.250
adjusted: -5.500
95% interval: -60.000 to 325.000
faults: 0</system-out>
    </testcase>
    <testcase classname="players" name="soft">
      <failure message="soft forfeited 6 decks by faults">soft forfeited 6 decks by faults. The first:
soft, deck 1, round 3: bet 25, which is more than the pot</failure>
      <system-out>rank: 1-2
return per bet: -0.3047
ruined: 50.0%
money per deck: -32.500
adjusted: -35.777
95% interval: -60.000 to 325.000
faults: 6</system-out>
    </testcase>
  </testsuite>
</testsuites>
