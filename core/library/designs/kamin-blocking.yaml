title: "Kamin: blocking"
topic: "Other studies"
question: >-
  A noise already predicts a shock when a light is added to it. Does the animal
  learn anything about the light?
source: "Kamin 1969, in Punishment and Aversive Behavior"
caveat: >-
  The shock has size 1, standing for its strength and not its sign. Kamin's cues
  lasted minutes and his trials were few; these are shortened and multiplied to
  suit models that learn in fifths of a second.
approximate: true
models: [anccr, td-csc, rescorla-wagner, pearce-hall]
groups:
  - name: blocked
    phases:
      - name: noise
        streams:
          - interval: {law: redrawn, mean: 60}
            pause: 3
            trials:
              - name: noise
                count: 400
                steps:
                  - {cue: noise, duration: 1}
                  - {outcome: shock, delay: 1}
      - name: compound
        streams:
          - interval: {law: redrawn, mean: 60}
            pause: 3
            trials:
              - name: noise+light
                count: 200
                steps:
                  - {cue: noise, duration: 1}
                  - {cue: light, duration: 1}
                  - {outcome: shock, delay: 1}
      - name: test
        streams:
          - interval: {law: redrawn, mean: 60}
            pause: 3
            trials:
              - name: light alone
                count: 3
                steps:
                  - {cue: light, duration: 1}
  - name: control
    phases:
      - name: compound
        streams:
          - interval: {law: redrawn, mean: 60}
            pause: 3
            trials:
              - name: noise+light
                count: 200
                steps:
                  - {cue: noise, duration: 1}
                  - {cue: light, duration: 1}
                  - {outcome: shock, delay: 1}
      - name: test
        streams:
          - interval: {law: redrawn, mean: 60}
            pause: 3
            trials:
              - name: light alone
                count: 3
                steps:
                  - {cue: light, duration: 1}
readouts:
  - name: Response to the light alone
    statistic: level
    of: {event: light, phase: test}
  - name: Value of the light
    statistic: level
    of: {event: light, phase: test, quantity: value}
