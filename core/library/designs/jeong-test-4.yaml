title: "Test 4: a longer cue"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  After learning, the delay from cue to reward goes from 3 s to 9 s. Does the
  cue response fall, as discounting says it should?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 4 and Fig. S10"
caveat: >-
  ANCCR's "little change" is fragile: its response falls by a sixth with 30 s
  between trials, and by five sixths with 3 s. The serial compound's fall has
  not begun 100 trials after the change, about as far as the mice were followed.
  Outside the preset, the numbers of sessions are estimates of the mice's.
groups:
  - name: long interval
    phases:
      - name: pre-exposure
        sessions: 0
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 1000
                steps:
                  - {outcome: reward}
      - name: 3 s delay
        sessions: 12
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 3}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
      - name: 9 s delay
        sessions: 12
        streams:
          - interval: {law: clipped, mean: 30}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 9}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
  - name: short interval
    phases:
      - name: pre-exposure
        sessions: 0
        streams:
          - interval: {law: exponential, mean: 12}
            trials:
              - name: uncued
                count: 1000
                steps:
                  - {outcome: reward}
      - name: 3 s close
        sessions: 12
        streams:
          - interval: {law: clipped, mean: 3}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 3}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
      - name: 9 s close
        sessions: 12
        streams:
          - interval: {law: clipped, mean: 3}
            pause: 3
            trials:
              - name: CS+
                count: 50
                steps:
                  - {cue: CS+}
                  - {outcome: reward, delay: 9}
              - name: CS-
                count: 50
                steps:
                  - {cue: CS-}
readouts:
  - name: CS+ response, long delay over short
    statistic: ratio
    group: long interval
    of: {event: CS+, phase: 9 s delay, trials: last 500}
    against:
      - {event: CS+, phase: 3 s delay, trials: last 667}
    reference: 1
    finding: {direction: none, text: "No change found; t(6) = −0.86."}
  - name: CS+ response before the change
    statistic: level
    group: long interval
    of: {event: CS+, phase: 3 s delay, trials: last 667}
  - name: CS+ response, last 500 trials
    statistic: level
    group: long interval
    of: {event: CS+, phase: 9 s delay, trials: last 500}
  - name: CS+ response, trials 1-10
    statistic: level
    group: long interval
    of: {event: CS+, phase: 9 s delay, trials: 1-10}
  - name: CS+ response, trials 91-110
    statistic: level
    group: long interval
    of: {event: CS+, phase: 9 s delay, trials: 91-110}
  - name: "Short interval: CS+ before the change"
    statistic: level
    group: short interval
    of: {event: CS+, phase: 3 s close, trials: last 667}
  - name: "Short interval: CS+, last 500 trials"
    statistic: level
    group: short interval
    of: {event: CS+, phase: 9 s close, trials: last 500}
as_published:
  trials: {3 s delay: 4000, 9 s delay: 4000, 3 s close: 4000, 9 s close: 4000}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings:
        time_constant@pre-exposure: 14.4
        time_constant@3 s delay: 86.4
        time_constant@9 s delay: 100.8
        time_constant@3 s close: 21.6
        time_constant@9 s close: 36
    td-csc: {}
