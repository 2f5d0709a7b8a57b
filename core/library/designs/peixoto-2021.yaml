title: "Peixoto 2021: changes of mind"
topic: "Distributions, choices and decisions"
question: >-
  The dots are shown for a set time while the decision is read from a population
  of cells. When does the animal change its mind, and do the changes help?
source: "Peixoto et al. 2021, Nature 591, 604"
caveat: >-
  The paper's least size and duration of a change were not recovered, so these
  are a judgement.
approximate: true
models: [drift-diffusion]
show: changes-of-mind
groups:
  - name: fixed time
    phases:
      - name: task
        streams:
          - interval: 2
            trials:
              - name: dots
                count: 2000
                steps:
                  - {cue: dots}
                  - {action: right, or: [left], dots: {coherence: {law: listed, values: [0, 0.032, 0.064, 0.128, 0.256, 0.512]}, duration: 1.2}}
                  - {outcome: reward, if: correct, delay: 0.2}
  - name: stopped at a level
    phases:
      - name: task
        streams:
          - interval: 2
            trials:
              - name: dots
                count: 2000
                steps:
                  - {cue: dots}
                  - {action: right, or: [left], dots: {coherence: {law: listed, values: [0, 0.032, 0.064, 0.128, 0.256, 0.512]}, duration: 1.2, stop_at: 0.5}}
                  - {outcome: reward, if: correct, delay: 0.2}
  - name: with a pulse
    phases:
      - name: task
        streams:
          - interval: 2
            trials:
              - name: dots
                count: 2000
                steps:
                  - {cue: dots}
                  - {action: right, or: [left], dots: {coherence: {law: listed, values: [0, 0.032, 0.064, 0.128, 0.256, 0.512]}, duration: 1.2, pulse: 0.2, pulse_at: 0.2, pulse_lasts: 0.2}}
                  - {outcome: reward, if: correct, delay: 0.2}
readouts:
  - name: Accuracy
    statistic: level
    of: {event: right, quantity: correct}
  - name: Mean reaction time
    statistic: level
    of: {event: right, quantity: reaction-time}
  - name: Choice of right
    statistic: level
    of: {event: right, quantity: chosen}
    reference: 0.5
