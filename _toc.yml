format: jb-book
root: book/intro
parts:
  - caption: I. Fitting by descent
    numbered: 1
    chapters:
      - file: book/01-loss
      - file: book/02-gradient-descent
      - file: book/03-learning-rate
      - file: book/04-feature-scaling
