"""Every patch to the two themes, sphinx-book-theme and pydata-sphinx-theme."""
