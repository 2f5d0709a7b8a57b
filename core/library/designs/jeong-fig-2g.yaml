title: "Extinction by inhibition"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  Rewards keep coming, but from trial 300 dopamine is inhibited at each. Does
  the animal stop responding to the cue?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2G"
groups:
  - name: inhibited
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 1
            trials:
              - name: cued
                count: 400
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
        stimulations:
          - {name: laser, event: reward, trials: 300-, level: -0.5}
  - name: control
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 1
            trials:
              - name: cued
                count: 400
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
readouts:
  - name: Licking on trial 400
    statistic: level
    of: {event: cue, trials: "400", quantity: lick}
  - name: Licking on trial 299
    statistic: level
    of: {event: cue, trials: "299", quantity: lick}
  - name: Licking on trial 310
    statistic: level
    of: {event: cue, trials: "310", quantity: lick}
  - name: Licking on trial 320
    statistic: level
    of: {event: cue, trials: "320", quantity: lick}
licking: {cost: 0.5, temperature: 0.2}
as_published:
  models:
    anccr:
      settings: {time_constant: 36, threshold: 0.8}
