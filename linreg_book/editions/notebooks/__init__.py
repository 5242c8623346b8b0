"""The notebooks and the source that the site offers as downloads."""
