format: jb-book
root: index
parts:
  - caption: Motion (CNN-Bi-LSTM)
    chapters:
      - file: motion/table_2
      - file: motion/table_7
  - caption: Keystrokes (ONE3A)
    chapters:
      - file: keystroke/table_7
  - caption: Reference
    chapters:
      - file: methods
      - file: bibliography
