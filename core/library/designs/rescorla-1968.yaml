title: "Rescorla 1968: contingency, not pairing"
topic: "Other studies"
question: >-
  A shock comes in 40 % of 2-minute tones, and in 0, 20 or 40 % of the 2 minutes
  without one. Is it the pairings that teach, or the difference that the tone
  makes?
source: "Rescorla 1968, Journal of Comparative and Physiological Psychology 66, 1"
caveat: >-
  The shock has size 1, standing for its strength and not its sign. Every model
  takes steps of 10 s here, since the tone lasts minutes. Sixty tones are few
  for the default learning rates: ANCCR is still in its early negative stage.
approximate: true
models: [anccr, td-microstimulus, td-context, rescorla-wagner]
groups:
  - name: 0 % unpaired
    phases:
      - name: conditioning
        sessions: 5
        streams:
          - interval: {law: uniform, min: 240, max: 720}
            trials:
              - name: tone
                count: 12
                steps:
                  - {cue: tone, duration: 120}
                  - {outcome: shock, delay: {law: uniform, min: 0, max: 120}, duration: 0.5, probability: 0.4, omission: silent}
  - name: 20 % unpaired
    phases:
      - name: conditioning
        sessions: 5
        streams:
          - interval: {law: uniform, min: 240, max: 720}
            trials:
              - name: tone
                count: 12
                steps:
                  - {cue: tone, duration: 120}
                  - {outcome: shock, delay: {law: uniform, min: 0, max: 120}, duration: 0.5, probability: 0.4, omission: silent}
          - interval: {law: exponential, mean: 600}
            overlap: true
            background: true
            avoid: [{event: tone, after: 120}]
            trials:
              - name: unpaired
                count: 1
                steps:
                  - {outcome: shock, duration: 0.5}
  - name: 40 % unpaired
    phases:
      - name: conditioning
        sessions: 5
        streams:
          - interval: {law: uniform, min: 240, max: 720}
            trials:
              - name: tone
                count: 12
                steps:
                  - {cue: tone, duration: 120}
                  - {outcome: shock, delay: {law: uniform, min: 0, max: 120}, duration: 0.5, probability: 0.4, omission: silent}
          - interval: {law: exponential, mean: 300}
            overlap: true
            background: true
            avoid: [{event: tone, after: 120}]
            trials:
              - name: unpaired
                count: 1
                steps:
                  - {outcome: shock, duration: 0.5}
readouts:
  - name: Response to the tone, last session
    statistic: level
    of: {event: tone, trials: last 12}
  - name: Value of the tone, last session
    statistic: level
    of: {event: tone, trials: last 12, quantity: value}
settings:
  anccr: {step: 10}
  td-csc: {step: 10}
  td-microstimulus: {step: 10}
  td-context: {step: 10}
  td-belief: {step: 10}
  rescorla-wagner: {context: true, context_bin: 120}
