title: "O'Doherty 2003: errors in the scanner"
topic: "Distributions, choices and decisions"
question: >-
  Three pictures predict glucose, a neutral taste or nothing, and now and then
  the glucose is left out or comes unexpectedly. What time course should a
  region that carries the error show?
source: "O'Doherty, Dayan, Friston, Critchley and Dolan 2003, Neuron 38, 329"
approximate: true
models: [td-csc, rescorla-wagner]
show: regressors
groups:
  - name: all
    phases:
      - name: scan
        streams:
          - interval: {law: uniform, min: 3, max: 9}
            trials:
              - name: CS+
                count: 80
                steps:
                  - {cue: CS+}
                  - {outcome: glucose, delay: 3}
              - name: CS+ omitted
                count: 20
                steps:
                  - {cue: CS+}
                  - {outcome: glucose, delay: 3, probability: 0}
              - name: neutral
                count: 80
                steps:
                  - {cue: CS neutral}
                  - {outcome: neutral taste, delay: 3, magnitude: 0}
              - name: CS-
                count: 80
                steps:
                  - {cue: CS-}
                  - {outcome: glucose, delay: 3, probability: 0, omission: silent}
              - name: CS- rewarded
                count: 20
                steps:
                  - {cue: CS-}
                  - {outcome: glucose, delay: 3}
readouts:
  - name: Unexpected glucose
    statistic: level
    of: {event: glucose, trial_type: CS- rewarded}
  - name: Omitted glucose
    statistic: level
    of: {event: glucose, omitted: true}
  - name: Expected glucose
    statistic: level
    of: {event: glucose, trial_type: CS+, trials: last 40}
as_published:
  models:
    td-csc:
      settings: {alpha: 0.2, gamma: 0.99, step: 1.5, iti_states: false}
