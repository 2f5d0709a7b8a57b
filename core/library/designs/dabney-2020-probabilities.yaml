title: "Dabney 2020: three probabilities"
topic: "Distributions, choices and decisions"
question: >-
  Three odours are rewarded on 10, 50 and 90 % of trials. Does every cell put
  the 50 % odour halfway between the others, or are some optimists?
source: "Dabney et al. 2020, Nature 577, 671"
approximate: true
models: [td-distributional, td-csc]
show: cells
groups:
  - name: all
    phases:
      - name: training
        sessions: 20
        streams:
          - interval: {law: redrawn, mean: 8}
            pause: 3
            trials:
              - name: 10 %
                count: 100
                steps:
                  - {cue: odour 10, duration: 1}
                  - {outcome: reward, delay: 2, probability: 0.1}
              - name: 50 %
                count: 100
                steps:
                  - {cue: odour 50, duration: 1}
                  - {outcome: reward, delay: 2, probability: 0.5}
              - name: 90 %
                count: 100
                steps:
                  - {cue: odour 90, duration: 1}
                  - {outcome: reward, delay: 2, probability: 0.9}
readouts:
  - name: Response to the 50 % odour
    statistic: level
    of: {event: odour 50, trials: last 500}
  - name: Response to the 10 % odour
    statistic: level
    of: {event: odour 10, trials: last 500}
  - name: Response to the 90 % odour
    statistic: level
    of: {event: odour 90, trials: last 500}
