"""Commands for working on the book. They are not part of the package."""
