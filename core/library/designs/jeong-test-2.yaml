title: "Test 2: reward response and the previous interval"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  Rewards come at random, with no cue. Is the dopamine response larger or
  smaller after a long wait?
source: Jeong et al. 2022, Science 378, eabq6740, Fig. 3
caveat: >-
  The TD models' negative correlation is fragile. It needs their 36 s limit on
  the wait, without which both turn positive (about +0.26 and +0.50). For
  microstimuli it also needs far more rewards than the 800 that the mice had.
  TD with context is positive (+0.47), but by so little that two rewards in one
  bin swamp it; the second readout leaves those out.
groups:
  - name: all
    phases:
      - name: rewards
        sessions: 8
        streams:
          - interval: {law: exponential, mean: 12}
            start: 1
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
readouts:
  - name: Correlation with the previous interval
    statistic: interval-correlation
    of: {event: reward, since: {min: 3}}
    finding: {direction: above, text: "Larger after longer intervals; t(7) = 5.95."}
  - name: The same, without rewards that share a bin
    statistic: interval-correlation
    of: {event: reward, since: {min: 3}, clear: 0.2}
as_published:
  models:
    anccr:
      trials: {rewards: 2000}
      settings: {time_constant: 14.4, alpha_start: 0.25, alpha_decay: 0.1}
    td-csc:
      trials: {rewards: 50000}
      settings: {max_state: 36}
    td-microstimulus:
      trials: {rewards: 20000}
      settings: {max_state: 36, alpha: 0.02, gamma: 0.98}
