import nbformat
import pytest

from tools import notebooks
from tools.notebooks import as_draft, edited_version, inherit_ids
from tools.sections import sectioned


def test_the_edited_twin_wins_and_no_edit_is_lost(tmp_path):
    stored, draft = tmp_path / "a.ipynb", tmp_path / "a.md"

    def store(text):
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), stored
        )

    store("first")
    for copy in (draft, draft.with_suffix(".agreed")):
        copy.write_text(as_draft(stored))
    store("from the notebook")
    assert edited_version(stored, draft).cells[0].source == "from the notebook"
    draft.write_text(draft.read_text().replace("first", "from the draft"))
    with pytest.raises(SystemExit, match="Both"):
        edited_version(stored, draft)
    store("first")
    assert edited_version(stored, draft).cells[0].source == "from the draft"


def prose(*texts):
    return [nbformat.v4.new_markdown_cell(text, id=f"cell-{k}") for k, text in enumerate(texts)]


def test_ids_stay_put_when_a_cell_is_inserted_in_either_twin(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "BOOK", tmp_path)
    monkeypatch.setattr(notebooks, "DRAFTS", tmp_path)
    stored, draft = tmp_path / "a.ipynb", tmp_path / "a.md"

    def refreshed_ids():
        notebooks.refresh(stored.relative_to(tmp_path))
        return [cell.id for cell in nbformat.read(stored, 4).cells]

    cells = [*prose("# Title"), nbformat.v4.new_code_cell("1 + 1", id="cell-1")]
    cells.insert(1, nbformat.v4.new_markdown_cell("Put in with Jupyter.", id="inserted"))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), stored)
    assert refreshed_ids() == ["cell-0", "inserted", "cell-1"]

    text = draft.read_text(encoding="utf-8").replace("# Title", "Put in first.\n\n+++\n\n# Title")
    draft.write_text(text.replace("1 + 1", "1 + 2"), encoding="utf-8")
    first, *rest = refreshed_ids()
    assert rest == ["cell-0", "inserted", "cell-1"] and first not in rest


@pytest.mark.parametrize(
    ("texts", "sources"),
    [
        pytest.param(["a b c", "new", "d e F", "same", "g", "same"], "0-1234", id="edited"),
        pytest.param(["a b c", "all new", "same", "g", "same"], "01234", id="rewritten in place"),
        pytest.param(["a b c", "one", "two", "same", "g", "same"], "0--234", id="unclear"),
        pytest.param(["d e f", "same", "g", "same", "a b c"], "12340", id="moved"),
        pytest.param(["a b c", "d e f", "g", "same"], "0134", id="one of two copies deleted"),
        pytest.param(["a b c", "d e f", "same", "g", "same", "a b c"], "01234-", id="copied"),
    ],
)
def test_a_drafts_cell_takes_the_id_of_the_cell_it_came_from(texts, sources):
    cells = [nbformat.v4.new_markdown_cell(text, id="new-") for text in texts]
    inherit_ids(cells, prose("a b c", "d e f", "same", "g", "same"))
    assert "".join(cell.id[-1] for cell in cells) == sources


def test_a_section_keeps_its_id_from_text_that_has_moved_out_of_it():
    moved = nbformat.v4.new_markdown_cell("Try it.\n\n## A topic\n\nWords.", id="a-topic")
    text, section = sectioned([moved])
    assert section.id == "a-topic" != text.id
