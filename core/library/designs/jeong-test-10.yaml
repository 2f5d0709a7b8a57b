title: "Test 10: two cues in sequence"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  CS1 is followed by CS2, and that by a reward. Does the response reach CS2
  first and then move on to CS1, or grow at both together?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 6C to F"
caveat: >-
  Every model has the mice's 1.5 s from CS2 to reward; the paper's script gave
  TD 3 s. Outside the preset, the numbers of sessions are estimates of the
  mice's.
groups:
  - name: all
    phases:
      - name: random rewards
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 100
                steps:
                  - {outcome: reward}
      - name: conditioning
        sessions: 8
        streams:
          - interval: {law: clipped, mean: 60}
            pause: 3
            trials:
              - name: sequence
                count: 50
                steps:
                  - {cue: CS1}
                  - {cue: CS2, delay: 1.5}
                  - {outcome: reward, delay: 1.5}
readouts:
  - name: Trained response, CS2 over CS1
    statistic: ratio
    of: {event: CS2, trials: last 51}
    against:
      - {event: CS1, trials: last 51}
    finding: {text: "The two rise together, and then separate."}
  - name: CS2 minus CS1, trials 1-50
    statistic: change
    of: {event: CS2, trials: 1-50}
    against:
      - {event: CS1, trials: 1-50}
as_published:
  trials: {random rewards: 0}
  models:
    anccr:
      trials: {conditioning: 400}
      settings: {time_constant: 77.4}
    td-csc:
      trials: {conditioning: 800}
