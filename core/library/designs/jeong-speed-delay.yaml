title: "Speed of learning and the delay"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  A longer delay from cue to reward slows learning. Does it still, if the time
  between trials grows in proportion?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S5"
caveat: >-
  The paper gives each model a criterion of its own, so compare groups within a
  model and not models with each other. The TD readout leaves out cues within 1
  s of a reward, which share its 1 s bin.
groups:
  - name: 3 s in 30 s
    phases:
      - name: 3 s in 30 s
        streams:
          - interval: {law: clipped, mean: 30}
            trials:
              - name: cued
                count: 1000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 3}
  - name: 10 s in 30 s
    phases:
      - name: 10 s in 30 s
        streams:
          - interval: {law: clipped, mean: 30}
            trials:
              - name: cued
                count: 1000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 10}
  - name: 10 s in 100 s
    phases:
      - name: 10 s in 100 s
        streams:
          - interval: {law: clipped, mean: 100}
            trials:
              - name: cued
                count: 1000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 10}
readouts:
  - name: Trials to reach 0.6, the paper's mark for ANCCR
    statistic: criterion
    of: {event: cue}
    threshold: 0.6
    span: 30
  - name: Trials to reach 0.08, the paper's mark for TD
    statistic: criterion
    of: {event: cue, since: {event: reward, min: 1}}
    threshold: 0.08
    span: 30
as_published:
  models:
    anccr:
      settings:
        time_constant@3 s in 30 s: 39.6
        time_constant@10 s in 30 s: 48
        time_constant@10 s in 100 s: 132
    td-csc:
      settings: {step: 1, alpha: 0.025}
