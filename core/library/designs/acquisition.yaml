title: Acquisition with omissions
topic: Basic conditioning
question: >-
  A cue is followed by a reward on nine trials in ten. How do the responses to
  the cue, the reward and its omission change as the animal learns?
source: A standard protocol, not taken from one paper
groups:
  - name: all
    phases:
      - name: training
        sessions: 5
        streams:
          - interval: {law: redrawn, mean: 30}
            pause: 3
            trials:
              - name: cued
                count: 100
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.4, probability: 0.9}
readouts:
  - name: Trained cue response
    statistic: level
    of: {event: cue, trials: last 100}
  - name: Trained reward response
    statistic: level
    of: {event: reward, trials: last 90}
  - name: Trained omission response
    statistic: level
    of: {event: reward, omitted: true, trials: last 10}
