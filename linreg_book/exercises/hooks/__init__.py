"""The exercises' part in the site's build."""
