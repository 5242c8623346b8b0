"""The book's own code exercises, in one module for each part of the book."""
