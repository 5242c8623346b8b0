"""The glossary's entries, and the pop-up that explains a term in a chapter."""
