"""The search page, which takes the place of Sphinx's."""
