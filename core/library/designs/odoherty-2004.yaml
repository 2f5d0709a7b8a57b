title: "O'Doherty 2004: actor and critic"
topic: "Distributions, choices and decisions"
question: >-
  People choose between pictures that pay juice 60 or 30 % of the time, while
  others only watch those choices. Which errors do the two share, and which need
  a choice?
source: "O'Doherty et al. 2004, Science 304, 452"
approximate: true
models: [actor-critic, rescorla-wagner]
show: choices
groups:
  - name: choosing
    phases:
      - name: task
        streams:
          - interval: 2.6
            trials:
              - name: juice
                count: 80
                steps:
                  - {cue: juice pair}
                  - {action: juice 60, or: [juice 30]}
                  - {outcome: juice, if: juice 60, delay: 3, probability: 0.6}
                  - {outcome: juice, if: juice 30, delay: 3, probability: 0.3}
              - name: neutral
                count: 80
                steps:
                  - {cue: neutral pair}
                  - {action: neutral 60, or: [neutral 30]}
                  - {outcome: neutral taste, if: neutral 60, delay: 3, probability: 0.6, magnitude: 0}
                  - {outcome: neutral taste, if: neutral 30, delay: 3, probability: 0.3, magnitude: 0}
  - name: yoked
    yoked_to: choosing
readouts:
  - name: Choice of the better juice
    statistic: level
    of: {event: juice 60, quantity: chosen}
  - name: The same, last 20
    statistic: level
    of: {event: juice 60, trials: last 20, quantity: chosen}
  - name: Choice of the 60 % neutral taste
    statistic: level
    of: {event: neutral 60, quantity: chosen}
  - name: Critic's final value
    statistic: level
    of: {event: juice pair, trials: last 1, quantity: critic}
  - name: Error at the juice that reaches the actor
    statistic: level
    of: {event: juice, quantity: actor-error}
  - name: Error at the juice
    statistic: level
    of: {event: juice}
