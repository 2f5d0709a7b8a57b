title: "Test 7: rewards in the background"
topic: "Jeong et al. 2022: the eleven tests"
question: >-
  A cue stays rewarded, but free rewards now also come between trials. Does the
  cue response fall?
source: "Jeong et al. 2022, Science 378, eabq6740, Fig. 4 and Fig. S10"
caveat: >-
  The published claim does not reproduce over the mice's 90 trials: ANCCR first
  spikes, when its time constant drops ninefold, and only its plateau is lower.
  The serial compound falls, as the mice do, unless it is barred from learning
  between trials. Outside the preset, the numbers of sessions are estimates of
  the mice's.
groups:
  - name: all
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
      - name: conditioning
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
      - name: background
        sessions: 2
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
          - interval: {law: exponential, mean: 6}
            background: true
            avoid: [{before: 6, after: 12}]
            trials:
              - name: free
                count: 1
                steps:
                  - {outcome: reward}
readouts:
  - name: Change in CS+ response, first 90 trials
    statistic: change
    of: {event: CS+, phase: background, trials: 1-90}
    against:
      - {event: CS+, phase: conditioning, trials: last 667}
    finding: {direction: below, text: "Falls, and faster than in extinction; t(6) = −3.51."}
  - name: CS+ response before the change
    statistic: level
    of: {event: CS+, phase: conditioning, trials: last 667}
  - name: CS+ response, last 500 trials
    statistic: level
    of: {event: CS+, phase: background, trials: last 500}
  - name: CS+ response, trials 1-10
    statistic: level
    of: {event: CS+, phase: background, trials: 1-10}
  - name: CS+ response, trials 91-110
    statistic: level
    of: {event: CS+, phase: background, trials: 91-110}
as_published:
  trials: {conditioning: 4000, background: 4000}
  models:
    anccr:
      trials: {pre-exposure: 1000}
      settings:
        time_constant@pre-exposure: 14.4
        time_constant@conditioning: 100.8
        time_constant@background: 11.2
    td-csc: {}
