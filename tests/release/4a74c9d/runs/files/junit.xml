<?xml version="1.0" encoding="utf-8"?>
<testsuites name="Workshop from files" tests="4" failures="0">
  <testsuite name="gates" tests="0" failures="0" />
  <testsuite name="players" tests="4" failures="0">
    <testcase classname="players" name="cautious">
      <system-out>rank: 1-4
rounds won: 8
rounds played: 19
win rate: 42.1%
margin per deck: -1.000
95% interval: -13.000 to 13.000
adjusted: -1.171</system-out>
    </testcase>
    <testcase classname="players" name="basic">
      <system-out>rank: 1-4
rounds won: 8
rounds played: 18
win rate: 44.4%
margin per deck: -1.000
95% interval: -11.103 to 10.786
adjusted: -1.184</system-out>
    </testcase>
    <testcase classname="players" name="chart">
      <system-out>rank: 1-4
rounds won: 8
rounds played: 19
win rate: 42.1%
margin per deck: -1.000
95% interval: -13.000 to 13.000
adjusted: -1.025</system-out>
    </testcase>
    <testcase classname="players" name="random">
      <system-out>rank: 1-4
rounds won: 4
rounds played: 20
win rate: 20.0%
margin per deck: -6.000
95% interval: -13.000 to 13.000
adjusted: -2.807</system-out>
    </testcase>
  </testsuite>
</testsuites>
