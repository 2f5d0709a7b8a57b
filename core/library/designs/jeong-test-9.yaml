title: "Test 9: a bump that travels back"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  In TD, the response creeps back from the reward to the cue, one moment at a
  time. Is there such a bump late in the delay, early in training?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 6A and B"
caveat: >-
  Amo et al. 2022 did find a gradual shift, and an eligibility trace near 1
  hides it in TD. The paper ran no simulation of this; the preset has the
  settings of Test 3. Outside the preset, the numbers of sessions are estimates
  of the mice's.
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
                  - {outcome: reward, delay: 3}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
readouts:
  - name: Dopamine 2 to 3 s after CS+, trials 1-100
    statistic: level
    of: {event: CS+, trials: 1-100, window: {from: 2, to: 3}}
    finding: {direction: none, text: "No bump."}
  - name: Late minus early, over the trained cue response
    statistic: change
    of: {event: CS+, trials: 1-100, window: {from: 2, to: 3}}
    against:
      - {event: CS+, trials: 1-100, window: {from: 0, to: 1}}
    per: {event: CS+, trials: 351-400, window: {from: 0, to: 1}}
as_published:
  trials: {conditioning: 1000}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings: {time_constant@pre-exposure: 14.4, time_constant@conditioning: 86.4}
    td-csc: {}
