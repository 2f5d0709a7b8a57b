title: "Conditioning with no earlier rewards"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  An animal meets its first rewards already paired with a cue. Does the reward
  response rise before it falls?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S13"
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 28}
            trials:
              - name: cued
                count: 2000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.5}
readouts:
  - name: Reward response, trials 41-60
    statistic: level
    of: {event: reward, trials: 41-60}
  - name: Response to the first reward
    statistic: level
    of: {event: reward, trials: "1"}
  - name: Reward response, last 500
    statistic: level
    of: {event: reward, trials: last 500}
as_published:
  models:
    anccr:
      settings: {time_constant: 35.4, k: 0.05, alpha_start: 0.25, alpha_decay: 0.1}
