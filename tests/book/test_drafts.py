import nbformat
import pytest

from tools.notebooks import as_draft, edited_version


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
