title: "Overexpectation"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  A and B each predict one reward, and then come together with still only one.
  Does A lose some of its value?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2F"
groups:
  - name: all
    phases:
      - name: elements
        streams:
          - interval: {law: clipped, mean: 50}
            trials:
              - name: A+
                count: 500
                steps:
                  - {cue: A}
                  - {outcome: reward, delay: 0.5}
              - name: B+
                count: 500
                steps:
                  - {cue: B}
                  - {outcome: reward, delay: 0.5}
      - name: first test
        streams:
          - interval: {law: clipped, mean: 50}
            trials:
              - name: probe
                count: 3
                steps:
                  - {cue: A}
      - name: compound
        streams:
          - interval: {law: clipped, mean: 50}
            trials:
              - name: AB+
                count: 500
                steps:
                  - {cue: A}
                  - {cue: B}
                  - {outcome: reward, delay: 0.5}
      - name: second test
        streams:
          - interval: {law: clipped, mean: 50}
            trials:
              - name: probe
                count: 3
                steps:
                  - {cue: A}
readouts:
  - name: Change in licking to A
    statistic: change
    of: {event: A, phase: second test, quantity: lick}
    against:
      - {event: A, phase: first test, quantity: lick}
  - name: Licking to A, before
    statistic: level
    of: {event: A, phase: first test, quantity: lick}
  - name: Licking to A, after
    statistic: level
    of: {event: A, phase: second test, quantity: lick}
as_published:
  models:
    anccr:
      settings: {time_constant: 60.6, k: 0.01}
