title: "Starkweather 2017: a reward that may not come"
topic: "Other studies"
question: >-
  A reward follows an odour after 1.2 to 2.8 s, always or on nine trials in ten.
  Is a late reward less surprising than an early one, or more?
source: "Starkweather, Babayan, Uchida and Gershman 2017, Nature Neuroscience 20, 581"
approximate: true
models: [td-csc, td-microstimulus, td-belief]
groups:
  - name: 100 %
    phases:
      - name: training
        sessions: 25
        streams:
          - interval: {law: exponential, mean: 13}
            trials:
              - name: odour
                count: 200
                steps:
                  - {cue: odour}
                  - {outcome: reward, delay: {law: listed, values: [1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4, 2.6, 2.8], weights: [0.2780, 0.4868, 0.7261, 0.9231, 1.0000, 0.9231, 0.7261, 0.4868, 0.2780]}}
  - name: 90 %
    phases:
      - name: training
        sessions: 25
        streams:
          - interval: {law: exponential, mean: 13}
            trials:
              - name: odour
                count: 200
                steps:
                  - {cue: odour}
                  - {outcome: reward, delay: {law: listed, values: [1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4, 2.6, 2.8], weights: [0.2780, 0.4868, 0.7261, 0.9231, 1.0000, 0.9231, 0.7261, 0.4868, 0.2780]}, probability: 0.9, omission: skipped}
readouts:
  - name: Correlation of the reward response with its delay
    statistic: interval-correlation
    of: {event: reward, trials: last 2000, since: {event: odour}}
as_published:
  models:
    td-belief:
      settings: {alpha: 0.1, gamma: 0.98}
