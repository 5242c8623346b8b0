import tomllib

from tools.version import PROJECT, code_digest, raised


def test_the_version_has_risen_since_the_code_last_changed():
    is_recorded = code_digest() in PROJECT.read_text(encoding="utf-8")
    assert is_recorded, "The package has changed. Run `make version`, and commit pyproject.toml."


def test_only_new_code_raises_the_version():
    project = 'name = "a"\nversion = "0.2.9"  # the digest is abc\n'
    assert raised(project, "abc") == project
    once = raised(project, "def")
    assert tomllib.loads(once) == {"name": "a", "version": "0.2.10"}
    assert raised(once, "def") == once
