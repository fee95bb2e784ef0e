format: jb-book
root: index
parts:
  - caption: Motion (CNN-Bi-LSTM)
    chapters:
      - file: motion/index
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
  - caption: Keystrokes (ONE3A)
    chapters:
      - file: keystroke/table_7
  - caption: Reference
    chapters:
      - file: methods
      - file: bibliography
