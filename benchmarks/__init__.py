"""Speed and memory, each as a ratio from one run. `make bench` runs them all."""
