title: "Test 3: dopamine and licking in acquisition"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  One tone predicts a reward 3 s later and another predicts nothing. Does the
  cue response grow together with licking, or ahead of it?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 4 and Fig. S10"
caveat: >-
  The paper simulated no licking for this test. Here every model's licking
  follows from its cue value by the one rule on the Notes tab, and under it
  neither ANCCR's dopamine nor TD's leads by more than a few trials. Outside the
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
  - name: Trials by which licking changes after dopamine
    statistic: change-point
    of: {event: CS+, trials: 1-600, quantity: lick}
    against:
      - {event: CS+, trials: 1-600}
    finding: {direction: above, text: "Dopamine changes first, t(6) = 2.93; licking is more abrupt."}
  - name: CS+ response, last 500 trials
    statistic: level
    of: {event: CS+, phase: conditioning, trials: last 500}
  - name: CS+ response, trials 1-10
    statistic: level
    of: {event: CS+, phase: conditioning, trials: 1-10}
  - name: CS+ response, trials 91-110
    statistic: level
    of: {event: CS+, phase: conditioning, trials: 91-110}
  - name: Abruptness of dopamine
    statistic: abruptness
    of: {event: CS+}
as_published:
  trials: {conditioning: 4000}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings: {time_constant@pre-exposure: 14.4, time_constant@conditioning: 86.4}
    td-csc: {}
