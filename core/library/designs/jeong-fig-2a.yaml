title: "Conditioning and omission"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  A cue comes to predict a reward, which is then sometimes left out. Does the
  response move to the cue, and dip at an omission?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2A"
groups:
  - name: all
    phases:
      - name: pre-exposure
        streams:
          - interval: {law: exponential, mean: 31}
            trials:
              - name: uncued
                count: 500
                steps:
                  - {outcome: reward}
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            trials:
              - name: cued
                count: 500
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
      - name: omission
        streams:
          - interval: {law: clipped, mean: 30}
            trials:
              - name: cued
                count: 100
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, probability: 0.5, omission: sampled}
readouts:
  - name: Cue, last 5 trials
    statistic: level
    of: {event: cue, phase: training, trials: last 5}
  - name: Reward, last 5 trials
    statistic: level
    of: {event: reward, phase: training, trials: last 5}
  - name: Omission
    statistic: level
    of: {event: reward, omitted: true}
  - name: Cue, first 5 trials
    statistic: level
    of: {event: cue, phase: training, trials: 1-5}
  - name: Reward, first 5 trials
    statistic: level
    of: {event: reward, phase: training, trials: 1-5}
as_published:
  models:
    anccr:
      settings: {time_constant: 37.2, w: 0.6, k: 0.01}
    td-csc: {}
