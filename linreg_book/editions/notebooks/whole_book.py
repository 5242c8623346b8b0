"""The whole book as one download, in which the links between chapters work."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

NAME = "linear-regression-lab"
# Named by kind, so that nothing else lying in the folder is published.
CONTENTS = (
    *("LICENSE", "README.md", "CHANGELOG.md", "Makefile", "runtime.txt", ".gitignore"),
    *("_config.yml", "_toc.yml"),
    *("package.json", "package-lock.json", ".npmrc", "tsconfig.json"),
    *("pyproject.toml", "requirements.txt", "constraints.txt", "tools/*/pyproject.toml"),
    *("docs/*.md", "docs/*.png", "docs/template/*", "book/previews/*.png", "book/ruff.toml"),
    *("tests/nbval.cfg", "conftest.py", "tools/*.py", "tools/*.mjs"),
    *(f"linreg_lab/**/*.{kind}" for kind in ("py", "typed", "csv", "toml")),
    *(
        f"linreg_book/**/*.{kind}"
        for kind in ("py", "typed", "js", "cjs", "mjs", "css", "svg", "html")
    ),
)


def write_whole_book(app: Sphinx, error: Exception | None) -> None:
    root = Path(app.srcdir)
    paths = {Path(app.env.doc2path(page)) for page in app.env.found_docs}
    # A page depends on its images, and on the files that its cells read.
    needed = {(root / name).resolve() for names in app.env.dependencies.values() for name in names}
    paths.update(path for path in needed if path.is_relative_to(root / "book") and path.is_file())
    paths.update(path for pattern in CONTENTS for path in root.glob(pattern))
    target = Path(app.outdir) / f"{NAME}.zip"
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(paths):
            if ".ipynb_checkpoints" not in path.parts:
                zipped.write(path, NAME / path.relative_to(root))
