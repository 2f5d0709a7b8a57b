title: "One pair at any delay"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  Cues come every 12 s on average, each rewarded after a fixed delay. Can the
  link be learnt when the delay is longer than the time between cues?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S6"
groups:
  - name: 0.6 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 0.6}
  - name: 1.2 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.2}
  - name: 2.4 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 2.4}
  - name: 6 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 6}
  - name: 12 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 12}
  - name: 24 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 24}
  - name: 60 s
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 60}
  - name: unrelated
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 12}
            overlap: true
            trials:
              - name: uncued
                count: 2000
                steps:
                  - {outcome: reward}
          - interval: {law: redrawn, mean: 12}
            overlap: true
            background: true
            trials:
              - name: cue
                count: 1
                steps:
                  - {cue: cue}
readouts:
  - name: Trained cue response
    statistic: level
    of: {event: cue, trials: last 500}
as_published:
  models:
    anccr:
      settings: {time_constant: 60, averaging: running-mean}
    td-csc: {}
