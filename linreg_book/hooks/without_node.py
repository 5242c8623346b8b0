"""Keep a site that was built without Node from offering what it lacks: Python, and the decks.

``<!-- without Node: Some words. -->`` puts those words in the place of the next block on such a
site. With no words, the block is simply left out.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx

COMMENT = re.compile(r"<!--\s*without Node:(?P<words>.*?)-->", re.DOTALL)


def withdraw_offers(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if not (comment := COMMENT.fullmatch(raw.astext().strip())):
            continue
        if not app.config.linreg_runtime:
            offer, words = raw.next_node(descend=False, siblings=True), comment["words"].strip()
            raw.parent.replace(offer, [nodes.paragraph(text=words)] if words else [])
        raw.parent.remove(raw)
