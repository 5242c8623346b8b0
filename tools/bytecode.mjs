// Have Pyodide compile the modules that every start imports, so that no reader's phone has to.
// tools/runtime.py passes a folder that holds libraries.zip, and finds bytecode.zip there afterwards.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/folder", process.argv[2]);
python.mountNodeFS("/book", process.cwd());
python.runPython(`
import py_compile, sys
from itertools import product
from pathlib import Path
from zipfile import ZipFile

sys.dont_write_bytecode = True
sys.path.append("/book")
homes = [next(path for path in sys.path if path.endswith(end)) for end in ("site-packages", ".zip")]
ZipFile("/folder/libraries.zip").extractall(homes[0])

import numpy.random, linreg_book.cells.runner, linreg_book.exercises.code.runner, dateutil.parser

with ZipFile("/folder/bytecode.zip", "w") as compiled:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaders = {spec.origin: spec.loader for spec in specs if getattr(spec, "has_location", False)}
    for (path, loader), home in product(loaders.items(), homes):
        if path.startswith(home) and path.endswith(".py"):
            Path("/tmp/module.py").write_bytes(loader.get_data(path))
            undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
            made = py_compile.compile("/tmp/module.py", None, path, True, invalidation_mode=undated)
            compiled.write(made, path.removeprefix(home + "/") + "c")
`);
