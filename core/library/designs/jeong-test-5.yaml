title: "Test 5: a dip at the old reward time"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  The reward moves from 3 s after the cue to 9 s. Does dopamine dip at 3 s, when
  the reward used to come?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 4"
caveat: >-
  ANCCR responds only at events, and there is none at the old time. The paper
  ran no simulation of this; the preset has the settings of Test 4. Outside the
  preset, the numbers of sessions are estimates of the mice's.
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
      - name: 3 s delay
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
      - name: 9 s delay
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
readouts:
  - name: Dopamine 3 to 4 s after CS+, first 50 long trials
    statistic: level
    of: {event: CS+, phase: 9 s delay, trials: 1-50, window: {from: 3, to: 4}}
    finding: {direction: none, text: "No dip, though a true omission gives one."}
as_published:
  trials: {3 s delay: 4000, 9 s delay: 200}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings:
        time_constant@pre-exposure: 14.4
        time_constant@3 s delay: 86.4
        time_constant@9 s delay: 100.8
    td-csc: {}
