"""A reader's own table on the site: the form, its report, and figures of its columns."""
