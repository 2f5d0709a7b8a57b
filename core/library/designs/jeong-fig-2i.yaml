title: "Unblocking by stimulation"
topic: "Jeong et al. 2022: their account of classic results"
question: >-
  A blocks learning about B, as the reward is no surprise. Does stimulating
  dopamine at the reward restore that learning?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 2I"
groups:
  - name: stimulated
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
                replaces: 300-302
                steps:
                  - {cue: B}
        stimulations:
          - {name: laser, event: reward, level: 1}
  - name: control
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
                replaces: 300-302
                steps:
                  - {cue: B}
readouts:
  - name: Licking to B, trials 300-302
    statistic: level
    of: {event: B, trial_type: probe, quantity: lick}
as_published:
  models:
    anccr:
      settings: {time_constant: 120.6, k: 0.01}
