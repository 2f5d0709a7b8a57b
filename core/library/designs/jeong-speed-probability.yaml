title: "Speed of learning and reward probability"
topic: "Jeong et al. 2022: timescales, ramps and early learning"
question: >-
  A cue is rewarded on a tenth, half or all of its trials. Does learning take a
  set number of trials, or of rewards?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. S5"
caveat: >-
  The paper gives each model a criterion of its own, so compare groups within a
  model and not models with each other. The TD readout leaves out cues within 1
  s of a reward, which share its 1 s bin.
groups:
  - name: 10 %
    phases:
      - name: before 10 %
        sessions: 0
        streams:
          - interval: {law: redrawn, mean: 110}
            trials:
              - name: uncued
                count: 500
                steps:
                  - {outcome: reward}
      - name: at 10 %
        streams:
          - interval: {law: clipped, mean: 10}
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, probability: 0.1, omission: skipped}
  - name: 50 %
    phases:
      - name: before 50 %
        sessions: 0
        streams:
          - interval: {law: redrawn, mean: 22}
            trials:
              - name: uncued
                count: 500
                steps:
                  - {outcome: reward}
      - name: at 50 %
        streams:
          - interval: {law: clipped, mean: 10}
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1, probability: 0.5, omission: skipped}
  - name: 100 %
    phases:
      - name: before 100 %
        sessions: 0
        streams:
          - interval: {law: redrawn, mean: 11}
            trials:
              - name: uncued
                count: 500
                steps:
                  - {outcome: reward}
      - name: at 100 %
        streams:
          - interval: {law: clipped, mean: 10}
            trials:
              - name: cued
                count: 3000
                steps:
                  - {cue: cue}
                  - {outcome: reward, delay: 1}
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
      trials: {before 10 %: 500, before 50 %: 500, before 100 %: 500}
      settings:
        time_constant@before 10 %: 132
        time_constant@at 10 %: 132
        time_constant@before 50 %: 26.4
        time_constant@at 50 %: 26.4
        time_constant@before 100 %: 13.2
        time_constant@at 100 %: 13.2
    td-csc:
      settings: {step: 1, alpha: 0.001}
