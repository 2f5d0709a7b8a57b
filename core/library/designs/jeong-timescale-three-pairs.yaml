title: "Three pairs on three timescales"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  Three cues run side by side, with rewards of their own after 1, 10 and 100 s.
  Can one learner pick up all three at once?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S6"
groups:
  - name: paired
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 50}
            overlap: true
            trials:
              - name: 1 s
                count: 1000
                steps:
                  - {cue: C1}
                  - {outcome: R1, delay: 1}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: 10 s
                count: 1
                steps:
                  - {cue: C2}
                  - {outcome: R2, delay: 10}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: 100 s
                count: 1
                steps:
                  - {cue: C3}
                  - {outcome: R3, delay: 100}
  - name: unrelated
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 50}
            overlap: true
            trials:
              - name: R1
                count: 1000
                steps:
                  - {outcome: R1}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: R2
                count: 1
                steps:
                  - {outcome: R2}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: R3
                count: 1
                steps:
                  - {outcome: R3}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: C1
                count: 1
                steps:
                  - {cue: C1}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: C2
                count: 1
                steps:
                  - {cue: C2}
          - interval: {law: redrawn, mean: 50}
            overlap: true
            background: true
            trials:
              - name: C3
                count: 1
                steps:
                  - {cue: C3}
readouts:
  - name: Response to the 1 s cue
    statistic: level
    of: {event: C1, trials: last 100}
  - name: Response to the 10 s cue
    statistic: level
    of: {event: C2, trials: last 100}
  - name: Response to the 100 s cue
    statistic: level
    of: {event: C3, trials: last 100}
as_published:
  models:
    anccr:
      settings: {time_constant: 83.3, averaging: running-mean}
