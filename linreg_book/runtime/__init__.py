"""Python in the page: its download and worker, the editor, and the limits on a reader's code."""
