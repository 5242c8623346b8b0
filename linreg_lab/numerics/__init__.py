"""The accurate and fast algorithms behind the solvers. For the ideas, read `textbook` instead."""
