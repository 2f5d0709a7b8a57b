title: "Conditioned inhibition"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  One cue signals a pause in rewards and another predicts one. Shown together,
  does the first take away from the second?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2D"
caveat: >-
  The paper's bar for the compound shows the inhibitor alone: 0.13 where 0.23
  belongs.
groups:
  - name: all
    phases:
      - name: inhibition
        streams:
          - interval: {law: exponential, mean: 5}
            avoid: [{event: inhibitor, after: 10}]
            trials:
              - name: uncued
                count: 2000
                steps:
                  - {outcome: reward}
          - interval: {law: exponential, mean: 30}
            background: true
            trials:
              - name: inhibitor
                count: 1
                steps:
                  - {cue: inhibitor}
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: CS+
                count: 1000
                steps:
                  - {cue: CS}
                  - {outcome: reward, delay: 3}
      - name: test
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: compound
                count: 3
                steps:
                  - {cue: CS}
                  - {cue: inhibitor}
                  - {outcome: reward, delay: 3, probability: 0, omission: silent}
readouts:
  - name: Choice of the compound
    statistic: choice
    of: {event: CS, phase: test, quantity: value, compound: true}
    against:
      - {event: CS, phase: training, trials: last 3, quantity: value}
      - {event: inhibitor, phase: inhibition, trials: last 3, quantity: value}
    temperature: 0.5
    reference: 0.333
  - name: Choice of the CS
    statistic: choice
    of: {event: CS, phase: training, trials: last 3, quantity: value}
    against:
      - {event: CS, phase: test, quantity: value, compound: true}
      - {event: inhibitor, phase: inhibition, trials: last 3, quantity: value}
    temperature: 0.5
    reference: 0.333
  - name: Choice of the inhibitor
    statistic: choice
    of: {event: inhibitor, phase: inhibition, trials: last 3, quantity: value}
    against:
      - {event: CS, phase: training, trials: last 3, quantity: value}
      - {event: CS, phase: test, quantity: value, compound: true}
    temperature: 0.5
    reference: 0.333
as_published:
  models:
    anccr:
      settings: {threshold: 0.8, time_constant: 43.2, time_constant@inhibition: 6}
