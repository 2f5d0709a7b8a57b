title: "Burke 2026: spaced rewards"
topic: "Other studies"
question: >-
  Mice get the same cue and reward every 30 s, or as seldom as once an hour.
  Does learning take a set number of trials, or a set time?
source: "Burke and colleagues 2026, Nature Neuroscience 29, 825"
caveat: >-
  Mice took about 94 trials at 60 s and 9 at 600 s. The preset's ANCCR is a
  variant whose learning rate grows with the time between rewards; with its
  defaults it does not scale so. Its lowest rate of a cause is lowered, to admit
  one cue an hour.
groups:
  - name: 30 s
    phases:
      - name: 30 s
        sessions: 8
        streams:
          - interval: {law: uniform, min: 24, max: 36}
            pause: 3
            trials:
              - name: cued
                count: 100
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.25}
  - name: 60 s
    phases:
      - name: 60 s
        sessions: 8
        streams:
          - interval: {law: uniform, min: 48, max: 72}
            pause: 3
            trials:
              - name: cued
                count: 50
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.25}
  - name: 300 s
    phases:
      - name: 300 s
        sessions: 8
        streams:
          - interval: {law: uniform, min: 240, max: 360}
            pause: 3
            trials:
              - name: cued
                count: 11
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.25}
  - name: 600 s
    phases:
      - name: 600 s
        sessions: 8
        streams:
          - interval: {law: uniform, min: 480, max: 720}
            pause: 3
            trials:
              - name: cued
                count: 6
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.25}
  - name: 3600 s
    phases:
      - name: 3600 s
        sessions: 8
        streams:
          - interval: {law: uniform, min: 2880, max: 4320}
            pause: 3
            trials:
              - name: cued
                count: 2
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1.25}
readouts:
  - name: Cue response, last 5 trials
    statistic: level
    of: {event: cue, trials: last 5}
  - name: Trials until the cue is a cause
    statistic: criterion
    of: {event: cue, quantity: net-contingency}
    threshold: 0.4
    span: 1
as_published:
  models:
    anccr:
      settings:
        alpha_0: 0.00004
        t_ratio: 0.5
        threshold: 0.4
        beta_outcome: 0.8
        alpha_r: 1
        min_rate: 0.0001
