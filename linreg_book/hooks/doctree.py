"""Find the parts of a notebook's page, and put HTML among them."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def parts(parent: nodes.Element, kind: str) -> list[nodes.container]:
    return [node for node in parent.findall(nodes.container) if node.get("nb_element") == kind]


def admonitions(doctree: nodes.document, name: str) -> list[nodes.admonition]:
    """Find the admonitions of one class, which stand in a notebook for what is live here."""
    return [node for node in doctree.findall(nodes.admonition) if name in node["classes"]]


def always_write_pages_with(app: Sphinx, name: str) -> None:
    """Rewrite pages with this admonition on every build, since every chapter helps to fill it."""

    def note(app: Sphinx, doctree: nodes.document) -> None:
        app.env.metadata[app.env.docname][name] = bool(admonitions(doctree, name))

    def pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
        return [page for page, data in env.metadata.items() if data.get(name)]

    app.connect("doctree-read", note)
    app.connect("env-updated", pages)


def numbered_title(env: BuildEnvironment, page: str) -> str:
    number, title = env.toc_secnumbers.get(page, {}).get(""), env.titles[page].astext()
    return f"{number[0]}. {title}" if number else title


def html_node(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")
