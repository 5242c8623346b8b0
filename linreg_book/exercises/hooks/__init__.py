"""The exercises' part in the site's build."""

from sphinx.application import Sphinx

from .editors import make_editors
from .formulas import add_formulas
from .quiz import setup_quiz
from .solutions import fold_solutions
from .tasks import note_tasks


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", note_tasks, priority=400)
    app.connect("doctree-resolved", make_editors)
    app.connect("doctree-resolved", fold_solutions, priority=900)
    app.connect("html-page-context", add_formulas, priority=400)  # before typesetting
    setup_quiz(app)
