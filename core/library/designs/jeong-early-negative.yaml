title: "A reward response that starts negative"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  A naive animal with a long memory gets rewards at random. Why is its response
  to them negative for a while?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S8"
groups:
  - name: all
    phases:
      - name: rewards
        streams:
          - interval: {law: exponential, mean: 12}
            start: 1
            trials:
              - name: uncued
                count: 500
                steps:
                  - {outcome: reward}
readouts:
  - name: Response to reward 20
    statistic: level
    of: {event: reward, trials: "20"}
  - name: Response to the first reward
    statistic: level
    of: {event: reward, trials: "1"}
  - name: Response to the last 100
    statistic: level
    of: {event: reward, trials: last 100}
as_published:
  models:
    anccr:
      settings: {time_constant: 120, alpha_start: 0.25, alpha_decay: 0.1}
