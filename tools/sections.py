"""Give each section of a notebook a cell of its own, by whose id a link can find it in Jupyter."""

import re
from collections import Counter
from typing import Any

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.v4 import new_markdown_cell

# A heading below the title, with its label if it has one.
HEADING = re.compile(r"(?:\(.*\)=\n)?##+ (.*)")
BEFORE_HEADING = re.compile(r"\n\n(?=(?:\(.*\)=\n)?##+ )")
LONGEST_ID = 64


def sectioned(cells: list[Any]) -> list[Any]:
    split = []
    for cell in cells:
        split.append(cell)
        if cell.cell_type == "markdown":
            cell.source, *rest = BEFORE_HEADING.split(cell.source)
            split += map(new_markdown_cell, rest)

    seen: Counter[str] = Counter()
    named = {}
    for cell in split:
        if cell.cell_type == "markdown" and (heading := HEADING.match(cell.source)):
            slug = default_slugify(heading[1]).encode("ascii", "ignore").decode()[: LONGEST_ID - 3]
            cell.id = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            named[cell.id] = cell
    for cell in split:
        # Text that has moved out of a section may have inherited that section's id.
        if named.get(cell.id, cell) is not cell:
            cell.id = new_markdown_cell().id
    return split
