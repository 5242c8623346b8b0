"""Gather the libraries that the site serves or is built with: `make runtime`, after `npm install`.

They go into .runtime/site, which git ignores and linreg_book.site publishes.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from linreg_book.hooks.sources import GATHERED
from linreg_book.runtime.hooks.downloads import archive, packed
from linreg_book.site.licences import as_sections
from linreg_book.site.theme.fonts import font_files

from .fonts import copy_renamed, notices

ROOT = Path(__file__).parent.parent
MODULES, WHEELS = ROOT / "node_modules", ROOT / GATHERED.parent / "wheels"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")

# The wheel's platform and Python are those of the Pyodide in package.json.
NUMPY = "2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"
# For the figures' settings, for dates, and for the formulas of a question that a cell makes.
PURE = ("traitlets", "python-dateutil", "latex2mathml")
FOR_WORKBOOKS = ("openpyxl", "et-xmlfile")  # The page fetches these only when it is given one.
LICENCE = re.compile(r"/licenses/|\.dist-info/LICEN[CS]E")
NOTICES = ("LICENSE", "LICENCE", "METADATA")
NEVER_RUN = re.compile(r"/(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$")

RENAMED = "Its Latin and Greek subsets are served with “Lab” in place of the reserved name.\n\n"
# Its wheel holds no copy of either licence.
LATEX2MATHML_CREDIT = """\
By Ronie Martinez, under the MIT licence, whose terms are those of the book's own, above.
Its table of symbols is copyright (c) 2011 Günter Milde, under the LaTeX Project Public License,
version 1.3 or later: https://www.latex-project.org/lppl.txt
"""
PYODIDE_CREDIT = """\
Used with some modules compiled ahead of time, under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source, with that of the libraries built into it: https://github.com/pyodide/pyodide
It contains CPython, copyright (c) 2001 Python Software Foundation; All Rights Reserved,
under the PSF License: https://docs.python.org/3/license.html
"""


def numpy_wheel() -> Path:
    pattern = f"numpy-{NUMPY}-*-{PLATFORM}.whl"
    if not any(WHEELS.glob(pattern)):
        WHEELS.mkdir(parents=True, exist_ok=True)
        pin = WHEELS / "requirements.txt"
        pin.write_text(f"numpy=={NUMPY} --hash=sha256:{NUMPY_SHA256}\n", encoding="utf-8")
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--retries=1"]
        options += [f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
        run(sys.executable, "-m", "pip", "download", *options, "-r", pin, "-d", WHEELS)
    return next(WHEELS.glob(pattern))


def unzipped(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def pure_libraries(names: tuple[str, ...]) -> dict[str, bytes]:
    """They are all Python, so the installed copies serve."""
    files = [file for name in names for file in distribution(name).files or []]
    # latex2mathml reads a table of symbols, and its own version from its metadata.
    wanted = [f for f in files if f.suffix in (".py", ".txt") or f.stem in NOTICES]
    return {file.as_posix(): file.read_binary() for file in wanted}


def bytecode(libraries: dict[str, bytes]) -> dict[str, bytes]:
    """The .pyc of each module that Python imports before it can run anything."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "libraries.zip").write_bytes(archive(libraries))
        run("node", "tools/bytecode.mjs", folder)
        return unzipped(Path(folder, "bytecode.zip"))


def licences(libraries: dict[str, bytes]) -> dict[str, str]:
    """Map the name of each gathered library and font to its notice and licence."""
    texts = {}
    for name, version in json.loads((ROOT / "package.json").read_bytes())["dependencies"].items():
        if name == "pyodide":
            text = PYODIDE_CREDIT
        elif name.startswith("@fontsource/"):
            text = RENAMED + _font_licence(MODULES / name / "files", "*-latin-400-normal.woff2")
        else:
            text = next((MODULES / name).glob("[Ll][Ii][Cc][Ee][Nn]*")).read_text(encoding="utf-8")
        texts[f"{name} {version}"] = text
    texts["latex2mathml"] = LATEX2MATHML_CREDIT
    texts["KaTeX's fonts"] = _font_licence(MODULES / "katex/dist/fonts", "*.woff2")
    return texts | {name: text.decode() for name, text in libraries.items() if LICENCE.search(name)}


def _font_licence(folder: Path, pattern: str) -> str:
    """KaTeX comes with no copy of the Open Font License, and Fontsource's copy omits Adobe."""
    copy = next(MODULES.glob("@fontsource/*/LICENSE")).read_text(encoding="utf-8")
    return f"{notices(list(folder.glob(pattern)))}\n\n{copy[copy.index('This Font Software') :]}"


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(
            "The runtime could not be gathered. Mend the error above, then run `make runtime`."
        )


def gather(folder: Path) -> None:
    numpy = unzipped(numpy_wheel())
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE_FILES}
    libraries = {
        "python_stdlib.zip": unzipped(MODULES / "pyodide/python_stdlib.zip"),
        "numpy.zip": {name: file for name, file in numpy.items() if not NEVER_RUN.search(name)},
        "libraries.zip": pure_libraries(PURE),
    }
    compiled = bytecode(libraries["numpy.zip"] | libraries["libraries.zip"])
    for name, library in libraries.items():
        for source in [path for path in library if f"{path}c" in compiled]:
            del library[source]
            library[f"{source}c"] = compiled[f"{source}c"]
        files[name] = archive(library)
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(packed(content))
    for script, name in [("runtime/editor", "linregEditor"), ("search/finder", "linregFinder")]:
        run(
            shutil.which("npx") or "npx",
            *("--no", "--", "esbuild", f"linreg_book/{script}.js", "--bundle"),
            *("--minify", f"--global-name={name}", "--log-level=warning"),
            f"--outfile={folder}/{Path(script).name}.js",
        )
    with ZipFile(folder / "openpyxl.zip", "w") as zipped:
        for name, content in sorted(pure_libraries(FOR_WORKBOOKS).items()):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    (folder / "pyodide").mkdir()  # for the build, which compiles the book's own modules with it
    for name in (*PYODIDE_FILES, "python_stdlib.zip"):
        shutil.copy(MODULES / "pyodide" / name, folder / "pyodide")
    (folder / "fonts").mkdir()
    for name in font_files():
        (subset,) = MODULES.glob(f"@fontsource/*/files/{name.replace('lab', 'source')}")
        copy_renamed(subset, folder / "fonts" / name)
    (folder / "reveal").mkdir()
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(MODULES / "reveal.js/dist" / name, folder / "reveal")
    katex = MODULES / "katex/dist"
    older_fonts = shutil.ignore_patterns("*.woff", "*.ttf")
    shutil.copytree(katex / "fonts", folder / "katex/fonts", ignore=older_fonts)
    for name in ("katex.min.js", "katex.min.css"):
        shutil.copy(katex / name, folder / "katex")
    texts = licences(numpy | pure_libraries(PURE + FOR_WORKBOOKS))
    (folder / "licences.txt").write_text(as_sections(texts), encoding="utf-8")


def main() -> None:
    target = ROOT / GATHERED
    target.parent.mkdir(exist_ok=True)
    # Swapped in whole, so that a build never finds half a runtime.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        fresh = Path(scratch) / "fresh"
        fresh.mkdir()
        gather(fresh)
        if target.exists():
            target.rename(Path(scratch) / "old")
        fresh.rename(target)


if __name__ == "__main__":
    main()
