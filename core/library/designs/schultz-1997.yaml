title: "Schultz 1997: the prediction error"
topic: "Other studies"
question: >-
  A monkey gets juice unannounced, then after a cue, and then sometimes not at
  all. Does the burst move to the cue, vanish at the reward and become a dip at
  its omission?
source: "Schultz, Dayan and Montague 1997, Science 275, 1593"
approximate: true
groups:
  - name: all
    phases:
      - name: unpredicted
        streams:
          - interval: {law: redrawn, mean: 15}
            pause: 3
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
      - name: training
        sessions: 8
        streams:
          - interval: {law: redrawn, mean: 15}
            pause: 3
            trials:
              - name: cued
                count: 100
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
      - name: test
        streams:
          - interval: {law: redrawn, mean: 15}
            pause: 3
            trials:
              - name: cued
                count: 100
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
              - name: omitted
                replaces: every 50
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, probability: 0}
readouts:
  - name: Trained cue response
    statistic: level
    of: {event: cue, phase: training, trials: last 50}
  - name: Predicted reward
    statistic: level
    of: {event: reward, phase: training, trials: last 50}
  - name: Omitted reward
    statistic: level
    of: {event: reward, omitted: true}
  - name: Unpredicted reward
    statistic: level
    of: {event: reward, phase: unpredicted, trials: last 50}
