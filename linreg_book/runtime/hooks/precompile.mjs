// For Node, as the site is built: have Pyodide compile the book's modules, so that no phone has to.
// The argument is Pyodide's folder. A zip of the sources comes in, and goes out with their bytecode.
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(process.argv[2], "pyodide.mjs")).href);
const python = await loadPyodide();
python.FS.writeFile("/book.zip", await buffer(process.stdin));
python.runPython(`
import py_compile, site
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZipFile, ZipInfo

home = Path(site.getsitepackages()[0])
undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
with ZipFile("/book.zip", "a") as book:
    book.extractall(home)
    for name in book.namelist():
        needs_another_library = "/symbolic/" in name or "/plots/" in name
        if name.endswith(".py") and not needs_another_library:
            made = py_compile.compile(home / name, doraise=True, invalidation_mode=undated)
            book.writestr(ZipInfo(cache_from_source(name)), Path(made).read_bytes())
`);
process.stdout.write(python.FS.readFile("/book.zip"));
