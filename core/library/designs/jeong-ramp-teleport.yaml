title: "Ramps: a jump toward the reward"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  Eight cues lead to a reward, like places along a corridor, and dopamine ramps
  up along them. What happens when one is skipped?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S13"
caveat: >-
  The paper compares the cue after the jump with the skipped one, which is lower
  on the ramp anyway. Against its own usual response, ANCCR's is nearly
  unchanged. The preset has the settings of the authors' correction of May 2023.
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
                count: 1940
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
              - name: skip 2
                count: 20
                steps:
                  - {cue: C1}
                  - {cue: C3, delay: 1}
                  - {cue: C4, delay: 1}
                  - {cue: C5, delay: 1}
                  - {cue: C6, delay: 1}
                  - {cue: C7, delay: 1}
                  - {cue: C8, delay: 1}
                  - {outcome: reward, delay: 1}
              - name: skip 4
                count: 20
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 1}
                  - {cue: C3, delay: 1}
                  - {cue: C5, delay: 1}
                  - {cue: C6, delay: 1}
                  - {cue: C7, delay: 1}
                  - {cue: C8, delay: 1}
                  - {outcome: reward, delay: 1}
              - name: skip 6
                count: 20
                steps:
                  - {cue: C1}
                  - {cue: C2, delay: 1}
                  - {cue: C3, delay: 1}
                  - {cue: C4, delay: 1}
                  - {cue: C5, delay: 1}
                  - {cue: C7, delay: 1}
                  - {cue: C8, delay: 1}
                  - {outcome: reward, delay: 1}
readouts:
  - name: After skipping C2, over the usual C2
    statistic: ratio
    of: {event: C3, phase: test, trial_type: skip 2}
    against:
      - {event: C2, phase: test, trial_type: standard}
    reference: 1
  - name: After skipping C4, over the usual C4
    statistic: ratio
    of: {event: C5, phase: test, trial_type: skip 4}
    against:
      - {event: C4, phase: test, trial_type: standard}
    reference: 1
  - name: After skipping C6, over the usual C6
    statistic: ratio
    of: {event: C7, phase: test, trial_type: skip 6}
    against:
      - {event: C6, phase: test, trial_type: standard}
    reference: 1
  - name: After skipping C4, over the usual C5
    statistic: ratio
    of: {event: C5, phase: test, trial_type: skip 4}
    against:
      - {event: C5, phase: test, trial_type: standard}
    reference: 1
  - name: Usual response to C1
    statistic: level
    of: {event: C1, phase: test, trial_type: standard}
  - name: Usual response to C8
    statistic: level
    of: {event: C8, phase: test, trial_type: standard}
as_published:
  models:
    anccr:
      settings: {threshold: 0.5, time_constant@training: 20.4, time_constant@test: 8.5, t_change: 0.01}
