"""The estimators, one idea a file. They know nothing of plots or widgets."""
