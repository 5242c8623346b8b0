"""Choose a chapter's slides: its figures layer by layer, results, equations and questions."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from bs4 import BeautifulSoup, Comment, Tag
from sphinx.errors import ExtensionError

from ..questions import answered, asked, question_in

TAGGED = "tag_slide"  # This is the class of a cell with the tag "slide".
MARKED = "ll-for-a-slide"  # This is given to a paragraph that follows <!-- slide -->.
PARTS = (
    f".{TAGGED}, .{MARKED}, .ll-cue, [data-result]:not(.{TAGGED} *), "
    ".ll-numbered:not([data-result] *)"
)
CITED = re.compile(r"equation\s\((\w+)\.(\d+)\)")

Slide = dict[str, Any]


def slides_of(chapter: BeautifulSoup, page: str) -> Iterator[Slide]:
    """Follow the chapter's main path, so that nothing is used before it is shown."""
    for comment in chapter.find_all(string=lambda text: isinstance(text, Comment)):
        if comment.strip() == "slide" and (paragraph := comment.find_next_sibling()):
            paragraph["class"] = MARKED
    layers: dict[str, str] = {}
    shown: dict[str, Tag] = {}
    for part in chapter.select(PARTS):
        if part.find_parent(class_="ll-deeper"):
            continue
        heading = part.find_previous(["h1", "h2", "h3"])
        title = _title(heading) if heading else ""
        if "ll-cue" in part["class"]:
            name = str(part["data-for"])
            before, layers[name] = layers.get(name, ""), str(part["data-layers"])
            if name in shown and set(before.split()) != set(layers[name].split()):
                yield _figure(title, shown[name], layers[name])
        elif part.has_attr("data-result"):
            yield _result(title, part, chapter)
        elif part["class"] == MARKED:
            yield {"kind": "text", "title": title, "body": _with_its_display(part)}
        elif "ll-numbered" in part["class"]:
            yield {"kind": "equation", "title": title, "body": _with_its_sentence(part)}
        else:
            for output in _outputs(part, page):
                if figure := output.select_one("[data-figure]"):
                    name = str(figure["data-figure"])
                    shown.setdefault(name, figure)
                    yield _figure(title, figure, layers.get(name, ""))
                elif question := output.select_one("[data-question]"):
                    yield _question(title, question)
                else:
                    yield {"kind": "result", "title": title, "body": output}


def _title(heading: Tag) -> str:
    """Use the heading, or above the first one the opening question. "By hand" needs its topic."""
    if heading.name == "h1":
        return (heading.find_next("p") or heading).decode_contents()
    topic = heading.find_previous("h2") if heading.name == "h3" else None
    return ": ".join(one.decode_contents() for one in (topic, heading) if one)


def _outputs(cell: Tag, page: str) -> list[Tag]:
    if outputs := cell.select(".cell_output > *"):
        return outputs
    raise ExtensionError(f"A cell of {page} is tagged slide, but has no output. Drop the tag.")


def _figure(title: str, figure: Tag, layers: str) -> Slide:
    figure = copy(figure)
    if layers:
        figure["data-layers"] = layers
    return {"kind": "figure", "title": title, "body": figure}


def _result(title: str, box: Tag, chapter: BeautifulSoup) -> Slide:
    """Make the result's own name the title, and repeat any equation that it cites."""
    box = copy(box)
    if name := box.select_one(".ll-result-title"):
        title = name.extract().decode_contents()
    cited = (chapter.find(id=f"equation-{a}-{b}".lower()) for a, b in CITED.findall(box.get_text()))
    recalled = "".join(f"<p>Recall:</p>{equation}" for equation in cited if equation)
    return {"kind": "result", "title": title, "body": f"{box}{recalled}"}


def _with_its_sentence(equation: Tag) -> str:
    """Keep the paragraph that leads up to an equation, since it names the symbols."""
    lead = equation.find_previous_sibling()
    return f"{lead if lead and lead.name == 'p' else ''}{equation}"


def _with_its_display(paragraph: Tag) -> str:
    """Keep any formula, table, list or derivation that a paragraph leads up to."""
    following = paragraph.find_next_sibling()
    if following and following.css.match("ul, ol, .math, :has(> table), table"):
        return f"{paragraph}{following}"
    derivation = (
        following.select_one(".cell_output > :has(.derivation-step)") if following else None
    )
    return f"{paragraph}{derivation or ''}"


def _question(title: str, element: Tag) -> Slide:
    question = question_in(element)
    if question["kind"] == "formula":
        raise ExtensionError(f"A deck cannot mark {question['name']}. Drop its slide tag.")
    return {
        "kind": "question",
        "title": title,
        "body": asked(question),
        "answer": answered(question),
    }
