"""The figures' part in the site's build."""
