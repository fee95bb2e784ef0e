format: jb-book
root: index
parts:
  - caption: Motion (CNN-Bi-LSTM)
    chapters:
      - file: motion/index
      - file: learn/motion
      - file: motion/table_1
      - file: motion/figure_1
      - file: motion/figure_2
      - file: motion/figure_3
      - file: motion/figure_4
      - file: motion/figure_5
      - file: motion/figure_6
      - file: motion/table_2
      - file: motion/table_3
      - file: motion/figure_7
      - file: motion/table_4
      - file: motion/figure_8
      - file: motion/table_5
      - file: motion/table_6
      - file: motion/figure_9
      - file: motion/figure_10
      - file: motion/figure_11
      - file: motion/table_7
      - file: motion/table_8
      - file: motion/sensitivity
      - file: motion/second_reading
  - caption: Keystrokes (ONE3A)
    chapters:
      - file: keystroke/index
      - file: learn/one3a
      - file: keystroke/table_1
      - file: keystroke/figure_1
      - file: keystroke/table_2
      - file: keystroke/figure_2
      - file: keystroke/table_3
      - file: keystroke/table_4
      - file: keystroke/table_5
      - file: keystroke/table_6
      - file: keystroke/table_7
      - file: keystroke/summary
      - file: keystroke/sensitivity
      - file: keystroke/second_reading
  - caption: Do the results hold?
    chapters:
      - file: audit/motion
      - file: audit/keystroke
      - file: audit/second_reading
      - file: audit/cmu_benchmark
  - caption: What works better?
    chapters:
      - file: beyond/leaderboard
      - file: beyond/motion
      - file: beyond/keystroke
      - file: beyond/drift
      - file: beyond/continuous
  - caption: Use it yourself
    chapters:
      - file: manual/installing
      - file: manual/rerunning
      - file: manual/own-data
      - file: own/keystrokes
      - file: own/motion
      - file: manual/authenticators
      - file: learn/typing
      - file: learn/gait
      - file: manual/api
  - caption: Reference
    chapters:
      - file: methods
      - file: limits
      - file: record
      - file: check/record
      - file: data
      - file: glossary
      - file: bibliography
