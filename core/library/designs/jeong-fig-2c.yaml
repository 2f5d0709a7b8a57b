title: "Reward size"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  One cue usually gives a reward of size 5, and now and then 1 or 10. Does the
  reward response show the difference from what was expected?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2C"
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 1
            trials:
              - name: small
                count: 50
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, magnitude: 1}
              - name: usual
                count: 900
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, magnitude: 5}
              - name: large
                count: 50
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, magnitude: 10}
readouts:
  - name: Response to the small reward
    statistic: level
    of: {event: reward, trial_type: small}
  - name: Response to the usual reward
    statistic: level
    of: {event: reward, trial_type: usual}
  - name: Response to the large reward
    statistic: level
    of: {event: reward, trial_type: large}
as_published:
  models:
    anccr:
      settings: {time_constant: 37.2}
