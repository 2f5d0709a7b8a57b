title: "Choice after one inhibition"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  Option A pays 90 % of the time and B 10 %. Does inhibiting dopamine at a
  single reward make A less likely next time?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2H"
caveat: >-
  As in the paper, the options are cues in a fixed schedule, and choice is read
  from their values afterwards.
groups:
  - name: all
    phases:
      - name: training
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 2
            trials:
              - name: A
                count: 9000
                steps:
                  - {cue: A}
                  - {outcome: reward, delay: 3, probability: 0.9, omission: skipped}
              - name: B
                count: 1000
                steps:
                  - {cue: B}
                  - {outcome: reward, delay: 3, probability: 0.1, omission: skipped}
        stimulations:
          - {name: laser, event: reward, trial_type: A, trials: every 500, level: -1}
readouts:
  - name: Choice of A, next time
    statistic: choice
    of: {event: A, after: laser, quantity: value}
    against:
      - {event: B, quantity: value}
    temperature: 0.5
    reference: 0.5
  - name: Choice of A, on the inhibited trial
    statistic: choice
    of: {event: A, with: laser, quantity: value}
    against:
      - {event: B, quantity: value}
    temperature: 0.5
    reference: 0.5
as_published:
  models:
    anccr:
      settings: {time_constant: 36, alpha_r: 0.85}
