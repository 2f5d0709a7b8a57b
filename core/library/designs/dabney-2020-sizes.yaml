title: "Dabney 2020: seven reward sizes"
topic: "Distributions, choices and decisions"
question: >-
  Rewards come in seven sizes, from 0.1 to 20 µl, half of them after an odour.
  Do all dopamine cells change sign at the same size, or does each have its own?
source: "Dabney et al. 2020, Nature 577, 671"
caveat: >-
  The cells have a little noise here, as the estimates of real ones assume.
approximate: true
models: [td-distributional, td-csc]
show: cells
groups:
  - name: all
    phases:
      - name: training
        sessions: 20
        streams:
          - interval: {law: uniform, min: 4.7, max: 8.7}
            overlap: true
            trials:
              - name: uncued
                count: 150
                steps:
                  - {outcome: reward, magnitude: {law: listed, values: [0.1, 0.3, 1.2, 2.5, 5, 10, 20], weights: [66, 91, 148, 155, 312, 151, 77]}}
              - name: cued
                count: 150
                steps:
                  - {cue: odour, duration: 1}
                  - {outcome: reward, delay: 1.5, magnitude: {law: listed, values: [0.1, 0.3, 1.2, 2.5, 5, 10, 20], weights: [66, 91, 148, 155, 312, 151, 77]}}
readouts:
  - name: Value of the odour
    statistic: level
    of: {event: odour, trials: last 1000, quantity: value}
settings:
  td-distributional: {noise: 2}
