title: "Example: a tone that predicts reward"
question: >-
  A tone is followed by a reward on nine trials in ten. How does dopamine move
  from the reward to the tone?
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: redrawn, mean: 20}
            pause: 3
            trials:
              - name: tone
                count: 200
                steps:
                  - {cue: tone}
                  - {outcome: reward, delay: 2, probability: 0.9}
readouts:
  - name: Trained tone response
    statistic: level
    of: {event: tone, trials: last 50}
  - name: Trained reward response
    statistic: level
    of: {event: reward, trials: last 45}
  - name: Trained omission response
    statistic: level
    of: {event: reward, omitted: true, trials: last 5}
