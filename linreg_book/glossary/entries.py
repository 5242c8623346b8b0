"""Read the glossary, and find the bold words in the chapters that each entry points to."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from sphinx.errors import ExtensionError
from sphinx_exercise.nodes import solution_node

from ..hooks.links import CELL

GLOSSARY = "book/reference/glossary"
AMBIGUOUS = "†"
ENTRY = re.compile(
    r'(?P<name>.+) · <span lang="zh-Hans">(?P<chinese>.+)</span>\n'
    rf": (?P<meaning>.+) \[(?P<place>.+)\]\((?P<page>.+)\.ipynb#{CELL}(?P<section>.+)\)"
    r"(?:\n: Also: (?P<others>.+)\.)?"
)
NOT_PROSE = (
    *(nodes.Titular, nodes.reference, nodes.literal, nodes.math, nodes.FixedTextElement),
    solution_node,
)


@dataclass(frozen=True)
class Entry:
    names: tuple[str, ...]  # the heading first
    ambiguous: tuple[str, ...]  # those of the names that have other senses too
    chinese: tuple[str, ...]
    meaning: str
    place: str  # such as "Chapter 3"
    page: str
    section: str

    @property
    def anchor(self) -> str:
        return nodes.make_id(f"term {self.names[0]}")


def read_glossary(root: Path) -> list[Entry]:
    path = root / f"{GLOSSARY}.md"
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n") if path.exists() else []
    return [_entry(block.strip()) for block in blocks if "\n:" in block]


def _entry(block: str) -> Entry:
    if not (parts := ENTRY.fullmatch(block)):
        raise ExtensionError(
            f"The glossary's entry {block.splitlines()[0]!r} cannot be read. Give it a Chinese "
            "name, a meaning and a link to a section, in the form that docs/contributing.md shows."
        )
    written = [parts["name"], *(parts["others"].split(", ") if parts["others"] else [])]
    return Entry(
        names=tuple(name.removesuffix(AMBIGUOUS) for name in written),
        ambiguous=tuple(name[:-1] for name in written if name.endswith(AMBIGUOUS)),
        chinese=tuple(parts["chinese"].split("、")),
        meaning=parts["meaning"],
        place=parts["place"],
        page=posixpath.normpath(posixpath.join(posixpath.dirname(GLOSSARY), parts["page"])),
        section=parts["section"],
    )


def pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Match any of the names or its plural, the longest first. Group 1 is the name as written."""

    def spelled(name: str) -> str:
        words = re.escape(name).replace(r"\ ", r"\s+").replace("'", "['’]")
        return words if name.isupper() else f"(?i:{words})"  # MAP is not a map

    choices = "|".join(map(spelled, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({choices})(?:e?s)?(?![\w-])")


def is_prose(node: nodes.Node) -> bool:
    """Say whether a node is outside any heading, link, formula, cell, solution or goals."""
    while node := node.parent:
        if isinstance(node, NOT_PROSE) or node.get("nb_element") == "cell_code":
            return False
        if "ll-goals" in node.get("classes", []):
            return False
    return True


def definition(entry: Entry, doctree: nodes.document) -> nodes.strong | None:
    """Find the first bold use of one of the entry's names, in the section that it links to."""
    names = pattern(entry.names)
    uses = (
        bold
        for section in doctree.findall(nodes.section)
        if section.get("slug") == entry.section
        for bold in section.findall(nodes.strong)
        if names.fullmatch(bold.astext()) and is_prose(bold)
    )
    return next(uses, None)
