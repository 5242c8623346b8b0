"""Small tables as plain text and as HTML. Every cell is shown as text, never as markup."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

Rows = Sequence[Sequence[str]]  # The first row is the header.

# These CSS classes keep MathJax from reading the text between two dollar signs as a formula.
PLAIN_TEXT = "tex2jax_ignore mathjax_ignore"


def text_table(caption: str, rows: Rows, notes: Sequence[str] = ()) -> str:
    """Format a table as text, with the first column aligned left and the rest right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]) for row in rows]
    return "\n".join([caption, *lines, *notes])


def html_table(caption: str, rows: Rows, notes: Sequence[str] = ()) -> str:
    """Format a table as HTML, for a notebook or a page."""
    header = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows[1:]
    )
    return (
        f'<div class="ll-table {PLAIN_TEXT}"><p><strong>{escape(caption)}</strong></p>'
        f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
        + "</div>"
    )


class Grid(NamedTuple):
    """A table, as one part of a longer result."""

    caption: str
    rows: Rows
    notes: Sequence[str] = ()

    def text(self) -> str:
        return text_table(*self)

    def html(self) -> str:
        return html_table(*self)


class Bullets(NamedTuple):
    """A list, as one part of a longer result."""

    title: str
    items: Sequence[str]

    def text(self) -> str:
        return "\n- ".join([self.title, *self.items])

    def html(self) -> str:
        items = "".join(f"<li>{escape(item)}</li>" for item in self.items)
        return f"<p><strong>{escape(self.title)}</strong></p><ul>{items}</ul>"


class ShownAsTable:
    """A result that displays, in a terminal or a notebook, as the table it describes."""

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        """Return the caption, the rows and any notes. Each subclass implements this."""
        raise NotImplementedError

    def as_grid(self) -> Grid:
        """Return the displayed table as plain data."""
        return Grid(*self._table())

    def __repr__(self) -> str:
        return self.as_grid().text()

    def _repr_html_(self) -> str:
        return self.as_grid().html()
