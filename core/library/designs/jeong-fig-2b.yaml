title: "Reward probability"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  A cue is rewarded on 30, 60 or 90 % of trials. How do the responses to cue,
  reward and omission scale with that probability?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2B"
caveat: >-
  The preset keeps the time constant of the 60 % group for all three, as the
  published script does.
groups:
  - name: 30 %
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 100}
            pause: 1
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 0.5, probability: 0.3, omission: sampled}
  - name: 60 %
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 100}
            pause: 1
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 0.5, probability: 0.6, omission: sampled}
  - name: 90 %
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 100}
            pause: 1
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 0.5, probability: 0.9, omission: sampled}
readouts:
  - name: Cue response
    statistic: level
    of: {event: cue, trials: last 101}
  - name: Reward response
    statistic: level
    of: {event: reward, trials: last 101}
  - name: Omission response
    statistic: level
    of: {event: reward, omitted: true, trials: last 101}
as_published:
  models:
    anccr:
      settings: {time_constant: 201, w: 0.6, k: 0.01}
