title: "Test 6: extinction"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  A trained cue is no longer rewarded. Does its dopamine response go to zero, or
  stay after the animal stops licking?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 4 and Fig. S10"
caveat: >-
  The preset runs 2,000 extinction trials and the mice had about 100; at that
  point the serial compound has not yet fallen either. Outside the preset, the
  numbers of sessions are estimates of the mice's.
groups:
  - name: all
    phases:
      - name: pre-exposure
        sessions: 0
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 1000
                steps:
                  - {outcome: reward}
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
      - name: extinction
        sessions: 2
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 9, probability: 0}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
readouts:
  - name: CS+ response at the end of extinction
    statistic: level
    of: {event: CS+, phase: extinction, trials: last 50}
    finding: {direction: above, text: "Stays positive after licking stops."}
  - name: CS+ response before the change
    statistic: level
    of: {event: CS+, phase: conditioning, trials: last 667}
  - name: CS+ response, last 500 trials
    statistic: level
    of: {event: CS+, phase: extinction, trials: last 500}
  - name: CS+ response, trials 1-10
    statistic: level
    of: {event: CS+, phase: extinction, trials: 1-10}
  - name: CS+ response, trials 91-110
    statistic: level
    of: {event: CS+, phase: extinction, trials: 91-110}
as_published:
  trials: {conditioning: 4000, extinction: 4000}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings:
        time_constant@pre-exposure: 14.4
        time_constant@conditioning: 100.8
        time_constant@extinction: 100.8
    td-csc: {}
