title: "Example: cues that overlap"
question: >-
  After conditioning, cues come at random and each is rewarded 3 s later, so
  one sometimes falls inside another's delay. Which theory do the mice follow?
groups:
  - name: all
    phases:
      - name: conditioning
        sessions: 3
        streams:
          - interval: {law: redrawn, mean: 15}
            pause: 3
            trials:
              - name: tone
                count: 50
                steps:
                  - {cue: tone}
                  - {outcome: reward, delay: 3}
      - name: overlapping
        streams:
          - interval: {law: redrawn, mean: 15, min: 0.25}
            overlap: true
            trials:
              - name: tone
                count: 120
                steps:
                  - {cue: tone}
                  - {outcome: reward, delay: 3}
readouts:
  - name: Tone response, second of a pair minus first
    statistic: change
    of: {event: tone, phase: overlapping, pair: {min: 0.5, max: 3, second: true}}
    against:
      - {event: tone, phase: overlapping, pair: {min: 0.5, max: 3}}
