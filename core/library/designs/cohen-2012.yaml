title: "Cohen 2012: four odours, four outcomes"
topic: "Other studies"
question: >-
  Four odours predict much water, a little, nothing or an air puff. Do the
  responses to them fall in that order?
source: "Cohen, Haesler, Vong, Lowell and Uchida 2012, Nature 482, 85"
caveat: >-
  The sizes of the outcomes, 1, 0.3 and −0.5, are a judgement.
approximate: true
models: [td-csc, td-microstimulus, td-belief]
show: error-and-value
groups:
  - name: all
    phases:
      - name: training
        sessions: 6
        streams:
          - interval: {law: redrawn, mean: 10}
            pause: 3
            trials:
              - name: big
                count: 100
                steps:
                  - {cue: big odour, duration: 1}
                  - {outcome: big water, delay: 2, probability: 0.9, magnitude: 1}
              - name: small
                count: 100
                steps:
                  - {cue: small odour, duration: 1}
                  - {outcome: small water, delay: 2, probability: 0.9, magnitude: 0.3}
              - name: nothing
                count: 100
                steps:
                  - {cue: nothing odour, duration: 1}
              - name: puff
                count: 100
                steps:
                  - {cue: puff odour, duration: 1}
                  - {outcome: air puff, delay: 2, probability: 0.9, magnitude: -0.5}
readouts:
  - name: Response to the big odour
    statistic: level
    of: {event: big odour, trials: last 100}
  - name: Response to the small odour
    statistic: level
    of: {event: small odour, trials: last 100}
  - name: Response to the nothing odour
    statistic: level
    of: {event: nothing odour, trials: last 100}
  - name: Response to the puff odour
    statistic: level
    of: {event: puff odour, trials: last 100}
