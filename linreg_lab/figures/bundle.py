"""Join the figures' ES modules into one script.

A widget's module cannot import its neighbours, and a page opened from a file cannot load
modules at all. The sources keep to named imports and ``export function | class | const``,
which is all that is understood here.
"""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).parent.resolve()
STYLE_SHEET = FOLDER / "kit" / "kit.css"
HOSTS = "kit/hosts.js"

IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:function|class|const) (\w+))", re.MULTILINE)


def widget_module(name: str) -> str:
    """The ES module that anywidget loads for one figure."""
    script = _script_of(name)
    mount = f"{_reference(script)}.mount"
    return f'{_joined([script])}\nexport default {_reference(HOSTS)}.widget("{name}", {mount});\n'


def page_script() -> str:
    """A classic script that brings every figure on a static page to life."""
    names = sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.js"))
    mounts = ", ".join(f'"{name}": {_reference(_script_of(name))}.mount' for name in names)
    modules = _joined([_script_of(name) for name in names])
    return (
        "(() => "
        f'{{\n"use strict";\n{modules}\n{_reference(HOSTS)}.animatePage({{{mounts}}});\n}})();\n'
    )


def _script_of(name: str) -> str:
    return f"{name.replace('-', '_')}.js"


def _reference(script: str) -> str:
    return f"modules[{json.dumps(script)}]"


def _joined(scripts: list[str]) -> str:
    """Each module in its own scope, after the modules it imports."""
    wrapped: dict[str, str] = {}

    def include(path: Path) -> str:
        script = path.resolve().relative_to(FOLDER).as_posix()
        if script not in wrapped:
            source = path.read_text(encoding="utf-8")
            exports = ", ".join(name for _, name in EXPORT.findall(source))
            body = IMPORT.sub(lambda m: f"const {m[1]} = {include(path.parent / m[2])};", source)
            body = EXPORT.sub(r"\1", body)
            wrapped[script] = (
                f"{_reference(script)} = (() => {{\n{body}return {{{exports}}};\n}})();"
            )
        return _reference(script)

    for script in [HOSTS, *scripts]:
        include(FOLDER / script)
    return "\n".join(["const modules = {};", *wrapped.values()])
