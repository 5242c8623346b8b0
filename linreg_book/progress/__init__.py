"""The count of what a reader has solved, and saving that work to a file."""
