format: jb-book
root: book/intro
parts:
  - caption: Before you start
    chapters:
      - file: book/primer
  - caption: I. Fitting by descent
    numbered: 1
    chapters:
      - file: book/01-loss
      - file: book/02-gradient-descent
      - file: book/03-learning-rate
      - file: book/04-feature-scaling
  - caption: II. Solving exactly
    numbered: 1
    chapters:
      - file: book/05-normal-equation
      - file: book/06-projection
      - file: book/07-descent-or-direct
  - caption: III. Where the loss comes from
    numbered: 1
    chapters:
      - file: book/08-maximum-likelihood
      - file: book/09-least-absolute-deviations
      - file: book/10-priors-and-map
  - caption: IV. Regularisation
    numbered: 1
    chapters:
      - file: book/11-ridge
      - file: book/12-lasso
  - caption: V. In practice
    numbered: 1
    chapters:
      - file: book/13-choosing-lambda
      - file: book/14-your-own-data
  - caption: VI. Going further
    numbered: 1
    chapters:
      - file: book/15-how-sure
      - file: book/16-checking-the-model
      - file: book/17-bias-and-variance
      - file: book/18-beyond-the-line
  - caption: VII. Standard extensions
    numbered: 1
    chapters:
      - file: book/19-weights-and-kernels
      - file: book/20-which-features
  - caption: Reference
    chapters:
      - file: book/reference/review
      - file: book/reference/paper-a
      - file: book/reference/paper-b
      - file: book/reference/paper-c
      - file: book/in-an-hour
      - file: book/reference/notation
      - file: book/reference/formulas
      - file: book/reference/other-libraries
      - file: book/reference/troubleshooting
      - file: book/reference/glossary
      - file: book/reference/data
      - file: book/reference/textbook
      - file: book/reference/api
      - file: book/reference/further-reading
      - file: book/reference/teachers
