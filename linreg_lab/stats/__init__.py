"""The statistics of a least-squares fit: standard errors, intervals, tests and collinearity."""
