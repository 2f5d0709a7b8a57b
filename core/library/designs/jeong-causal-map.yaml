title: "A map of causes"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  Eleven events run in seven independent streams, with two pairs and one chain
  hidden among them. Does the learner find those links and no others?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S6"
caveat: >-
  Every event is innately meaningful here, so that links between cues are learnt
  too.
show: causal-map
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 30}
            overlap: true
            trials:
              - name: C1
                count: 1000
                steps:
                  - {cue: C1}
                  - {outcome: R1, delay: 2}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: C2
                count: 1
                steps:
                  - {cue: C2}
                  - {outcome: R2, delay: 2}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: chain
                count: 1
                steps:
                  - {cue: C3}
                  - {cue: C4, delay: 2}
                  - {outcome: R3, delay: 2}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: C5
                count: 1
                steps:
                  - {cue: C5}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: C6
                count: 1
                steps:
                  - {cue: C6}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: C7
                count: 1
                steps:
                  - {cue: C7}
          - interval: {law: redrawn, mean: 30}
            overlap: true
            background: true
            trials:
              - name: C8
                count: 1
                steps:
                  - {cue: C8}
readouts:
  - name: Link from C1 to R1
    statistic: level
    of: {event: C1, trials: last 90, quantity: net-contingency, toward: R1}
  - name: Link from C3 to C4
    statistic: level
    of: {event: C3, trials: last 90, quantity: net-contingency, toward: C4}
  - name: Link from C3 to R3
    statistic: level
    of: {event: C3, trials: last 90, quantity: net-contingency, toward: R3}
  - name: Link from R1 to C1
    statistic: level
    of: {event: R1, trials: last 90, quantity: net-contingency, toward: C1}
  - name: Link from C5 to R1
    statistic: level
    of: {event: C5, trials: last 90, quantity: net-contingency, toward: R1}
settings:
  anccr: {beta_cue: 1}
as_published:
  models:
    anccr:
      settings: {time_constant: 12, averaging: running-mean}
