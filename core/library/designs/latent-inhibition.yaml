title: "Latent inhibition"
topic: "Basic conditioning"
question: >-
  One group first meets the cue many times with nothing after it. Is it slower
  to learn, once that cue does predict a reward?
source: "Lubow and Moore 1959, Journal of Comparative and Physiological Psychology 52, 415"
approximate: true
models: [anccr, td-csc, rescorla-wagner, pearce-hall]
groups:
  - name: pre-exposed
    phases:
      - name: exposure
        streams:
          - interval: {law: redrawn, mean: 30}
            pause: 3
            trials:
              - name: exposure
                count: 20
                steps:
                  - {cue: A}
      - name: training
        streams:
          - interval: {law: redrawn, mean: 30}
            pause: 3
            trials:
              - name: training
                count: 40
                steps:
                  - {cue: A}
                  - {outcome: reward, delay: 1}
  - name: control
    phases:
      - name: exposure
        streams:
          - interval: {law: redrawn, mean: 30}
            pause: 3
            trials:
              - name: exposure
                count: 20
                steps:
                  - {cue: B}
      - name: training
        streams:
          - interval: {law: redrawn, mean: 30}
            pause: 3
            trials:
              - name: training
                count: 40
                steps:
                  - {cue: A}
                  - {outcome: reward, delay: 1}
readouts:
  - name: Value of A on training trial 5
    statistic: level
    of: {event: A, phase: training, trials: "5", quantity: value}
  - name: Value of A at the end
    statistic: level
    of: {event: A, phase: training, trials: last 5, quantity: value}
