title: "Test 11: inhibition from the second cue"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  Dopamine is inhibited from CS2 until the reward, on every trial. Does CS1 come
  to predict that dip, or does the animal still learn?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 6G to I"
caveat: >-
  Every model has the mice's 1.5 s from CS2 to reward; the paper's script gave
  TD 3 s. Outside the preset, the numbers of sessions are estimates of the
  mice's.
groups:
  - name: inhibited
    phases:
      - name: random rewards
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
      - name: conditioning
        sessions: 8
        streams:
          - interval: {law: clipped, mean: 60}
            pause: 3
            trials:
              - name: sequence
                count: 50
                steps:
                  - {cue: CS1}
                  - {cue: CS2, delay: 1.5}
                  - {outcome: reward, delay: 1.5}
        stimulations:
          - {name: laser, event: CS2, duration: 1.5, level: -0.6}
  - name: control
    phases:
      - name: random rewards
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
      - name: conditioning
        sessions: 8
        streams:
          - interval: {law: clipped, mean: 60}
            pause: 3
            trials:
              - name: sequence
                count: 50
                steps:
                  - {cue: CS1}
                  - {cue: CS2, delay: 1.5}
                  - {outcome: reward, delay: 1.5}
  - name: graded
    phases:
      - name: random rewards
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
      - name: conditioning
        sessions: 8
        streams:
          - interval: {law: clipped, mean: 60}
            pause: 3
            trials:
              - name: sequence
                count: 50
                steps:
                  - {cue: CS1}
                  - {cue: CS2, delay: 1.5}
                  - {outcome: reward, delay: 1.5}
        stimulations:
          - {name: laser, event: CS2, duration: 1.5, level: -0.1, end_level: -0.6}
readouts:
  - name: Trained CS1 response
    statistic: level
    of: {event: CS1, trials: last 101}
    finding: {direction: above, text: "Every inhibited mouse learnt, with a positive CS1 response."}
  - name: Trained licking to CS1
    statistic: level
    of: {event: CS1, trials: last 101, quantity: lick}
as_published:
  trials: {random rewards: 0}
  models:
    anccr:
      trials: {conditioning: 400}
      settings: {time_constant: 77.4}
    td-csc:
      trials: {conditioning: 800}
