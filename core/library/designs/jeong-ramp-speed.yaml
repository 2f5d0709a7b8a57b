title: "Ramps: moving faster or slower"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  Eight cues lead to a reward, and on some trials they pass at double or half
  speed. Is the ramp higher when the animal goes fast?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S13"
caveat: >-
  The published order does not come from the model. The paper multiplies ANCCR's
  response by the speed afterwards, which gives 1.64 for fast and 0.66 for slow;
  the model itself, shown here, gives the reverse. The preset has the settings
  of the authors' correction of May 2023.
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 6}
            pause: 3
            trials:
              - name: standard
                count: 2000
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 1}
                  - {cue: C3, delay: 1}
                  - {cue: C4, delay: 1}
                  - {cue: C5, delay: 1}
                  - {cue: C6, delay: 1}
                  - {cue: C7, delay: 1}
                  - {cue: C8, delay: 1}
                  - {outcome: reward, delay: 1}
      - name: test
        streams:
          - interval: {law: clipped, mean: 6}
            pause: 3
            trials:
              - name: standard
                count: 1600
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 1}
                  - {cue: C3, delay: 1}
                  - {cue: C4, delay: 1}
                  - {cue: C5, delay: 1}
                  - {cue: C6, delay: 1}
                  - {cue: C7, delay: 1}
                  - {cue: C8, delay: 1}
                  - {outcome: reward, delay: 1}
              - name: fast
                count: 200
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 0.5}
                  - {cue: C3, delay: 0.5}
                  - {cue: C4, delay: 0.5}
                  - {cue: C5, delay: 0.5}
                  - {cue: C6, delay: 0.5}
                  - {cue: C7, delay: 0.5}
                  - {cue: C8, delay: 0.5}
                  - {outcome: reward, delay: 0.5}
              - name: slow
                count: 200
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 2}
                  - {cue: C3, delay: 2}
                  - {cue: C4, delay: 2}
                  - {cue: C5, delay: 2}
                  - {cue: C6, delay: 2}
                  - {cue: C7, delay: 2}
                  - {cue: C8, delay: 2}
                  - {outcome: reward, delay: 2}
readouts:
  - name: Last cue, fast over standard
    statistic: ratio
    of: {event: C8, phase: test, trial_type: fast}
    against:
      - {event: C8, phase: test, trial_type: standard}
    reference: 1
  - name: Last cue, slow over standard
    statistic: ratio
    of: {event: C8, phase: test, trial_type: slow}
    against:
      - {event: C8, phase: test, trial_type: standard}
    reference: 1
as_published:
  models:
    anccr:
      settings: {threshold: 0.5, time_constant@training: 20.4, time_constant@test: 8.5, t_change: 0.01}
