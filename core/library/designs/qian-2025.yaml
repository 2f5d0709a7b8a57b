title: "Qian 2025: free rewards, cued or not"
topic: "Other studies"
question: >-
  Extra rewards are added between the trials of odour A, either unannounced or
  after an odour of their own. Does the response to A fall in both cases, or
  only when they are unannounced?
source: "Qian, Burrell and colleagues 2025, Nature Neuroscience"
caveat: >-
  In mice the response fell under degradation and held under cued reward. The TD
  ratios depend on the discount and on whether the time between trials has
  states. The 4,000 trials of each phase are the authors' simulation's, not the
  mice's.
models: [anccr, td-csc, td-context, td-belief]
groups:
  - name: degradation
    phases:
      - name: conditioning
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: blank
                count: 40
      - name: changed
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: uncued
                count: 40
                steps:
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
  - name: cued reward
    phases:
      - name: conditioning
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: blank
                count: 40
      - name: changed
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: C
                count: 40
                steps:
                  - {cue: C, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
  - name: unchanged
    phases:
      - name: conditioning
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: blank
                count: 40
      - name: changed
        sessions: 40
        streams:
          - interval: {law: redrawn, mean: 6, min: 4, max: 10}
            pause: 6.4
            overlap: true
            trials:
              - name: A
                count: 40
                steps:
                  - {cue: A, duration: 1}
                  - {outcome: reward, delay: 3.5, probability: 0.75, omission: silent}
              - name: B
                count: 20
                steps:
                  - {cue: B, duration: 1}
              - name: blank
                count: 40
readouts:
  - name: Response to A, after over before
    statistic: ratio
    of: {event: A, phase: changed, trials: last 200}
    against:
      - {event: A, phase: conditioning, trials: last 200}
    reference: 1
  - name: Response to A before the change
    statistic: level
    of: {event: A, phase: conditioning, trials: last 200}
as_published:
  models:
    td-csc:
      settings: {alpha: 0.1, gamma: 0.925}
    td-context:
      settings: {alpha: 0.1, gamma: 0.925}
    td-belief:
      settings: {alpha: 0.1, gamma: 0.925}
