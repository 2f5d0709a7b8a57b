title: "Blocking"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  A already predicts the reward when B is added to it. Does the animal learn
  less about B than it would from B alone?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2E"
groups:
  - name: blocked
    phases:
      - name: A alone
        streams:
          - interval: {law: clipped, mean: 100}
            trials:
              - name: A+
                count: 4000
                steps:
                  - {cue: A}
                  - {outcome: reward, delay: 0.5}
      - name: compound
        streams:
          - interval: {law: clipped, mean: 100}
            trials:
              - name: AB+
                count: 1000
                steps:
                  - {cue: A}
                  - {cue: B}
                  - {outcome: reward, delay: 0.5}
              - name: probe
                replaces: 300-302, 998-1000
                steps:
                  - {cue: B}
  - name: control
    phases:
      - name: B alone
        streams:
          - interval: {law: clipped, mean: 100}
            trials:
              - name: B+
                count: 1000
                steps:
                  - {cue: B}
                  - {outcome: reward, delay: 0.5}
              - name: probe
                replaces: 300-302, 998-1000
                steps:
                  - {cue: B}
                  - {outcome: reward, delay: 0.5}
readouts:
  - name: Licking to B, trials 300-302
    statistic: level
    of: {event: B, trial_type: probe, trials: 1-3, quantity: lick}
  - name: Licking to B, trials 998-1000
    statistic: level
    of: {event: B, trial_type: probe, trials: last 3, quantity: lick}
as_published:
  models:
    anccr:
      settings: {time_constant: 120.6, k: 0.01}
