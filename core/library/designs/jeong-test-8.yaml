title: "Test 8: cues that overlap"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  Cues come at random and each is rewarded 3 s later, so one sometimes falls
  inside another's delay. Does that intermediate cue raise dopamine or lower it?
source: Jeong et al. 2022, Science 378, eabq6740, Fig. 5
caveat: >-
  The TD models' negative ratio rests on a second cue restarting the first one's
  clock. Outside the preset, the numbers of sessions are estimates of the mice's.
groups:
  - name: all
    phases:
      - name: conditioning
        sessions: 12
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 9}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
      - name: trial-less
        sessions: 4
        streams:
          - interval: {law: redrawn, mean: 33, min: 0.25, max: 99}
            overlap: true
            trials:
              - name: CS+
                count: 100
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 3}
readouts:
  - name: Cue ratio, intermediate to previous
    statistic: ratio
    of: {event: CS+, phase: trial-less, pair: {min: 0.5, max: 3, second: true}}
    against:
      - {event: CS+, phase: trial-less, pair: {min: 0.5, max: 3}}
    finding: {direction: above, text: "Positive and below 1; t(6) = 6.64."}
  - name: Reward ratio, intermediate to previous
    statistic: ratio
    of: {event: reward, phase: trial-less, pair: {event: CS+, min: 0.5, max: 3, second: true}}
    against:
      - {event: reward, phase: trial-less, pair: {event: CS+, min: 0.5, max: 3}}
    reference: 1
    finding: {direction: above, text: "Above 1; t(6) = 2.95."}
as_published:
  trials: {conditioning: 4000, trial-less: 1000}
  models:
    anccr:
      settings: {time_constant: 39.6}
    td-csc: {}
    td-microstimulus: {}
