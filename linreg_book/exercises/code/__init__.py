"""The checker for code exercises: it runs a reader's function, and says what is wrong."""
