title: "Test 1: reward response with experience"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  A naive animal gets rewards at random, with no cue. Does the dopamine response
  to them grow or shrink as it gains experience?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 3"
caveat: >-
  The signs are fragile. The paper correlates each model over a different number
  of rewards, up to where a fitted curve levels off; the preset runs just those.
  Over the first 200, the serial compound is positive too, and for microstimuli
  an almost equally good fit stops at 69 and turns the sign.
groups:
  - name: all
    phases:
      - name: rewards
        sessions: 8
        streams:
          - interval: {law: exponential, mean: 12}
            start: 1
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
readouts:
  - name: Correlation with reward number
    statistic: trial-correlation
    of: {event: reward}
    finding: {direction: above, text: "Grows with experience; t(7) = 4.40."}
  - name: Correlation over at most the first 200
    statistic: trial-correlation
    of: {event: reward, trials: 1-200}
  - name: Response to the first 10
    statistic: level
    of: {event: reward, trials: 1-10}
as_published:
  models:
    anccr:
      trials: {rewards: 57}
      settings: {time_constant: 14.4, alpha_start: 0.25, alpha_decay: 0.1}
    td-csc:
      trials: {rewards: 8332}
      settings: {max_state: 36}
    td-microstimulus:
      trials: {rewards: 2000}
      settings: {max_state: 36, alpha: 0.02, gamma: 0.98}
