title: "Random dots: speed and accuracy"
topic: "Distributions, choices and decisions"
question: >-
  An animal says which way some noisy dots drift, as soon as it likes. How do
  its accuracy and its time depend on the strength of the motion?
source: "Roitman and Shadlen 2002, Journal of Neuroscience 22, 9475"
approximate: true
models: [drift-diffusion]
show: decisions
groups:
  - name: all
    phases:
      - name: task
        streams:
          - interval: 2
            trials:
              - name: dots
                count: 2000
                steps:
                  - {cue: dots}
                  - {action: right, or: [left], dots: {coherence: {law: listed, values: [0, 0.032, 0.064, 0.128, 0.256, 0.512]}}}
                  - {outcome: reward, if: correct, delay: 0.2}
readouts:
  - name: Accuracy
    statistic: level
    of: {event: right, quantity: correct}
  - name: Mean reaction time
    statistic: level
    of: {event: right, quantity: reaction-time}
