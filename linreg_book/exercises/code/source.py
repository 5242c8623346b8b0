"""Hints that rest on the text of a reader's function."""

import ast
import dis
import linecache
from collections.abc import Callable
from inspect import isfunction, ismodule

from ...runtime.edits import caret_warning, edit_that_helps
from ...runtime.limits import Stopped
from ...runtime.trials import FILE, quietly
from .calls import Function


class Source:
    """The code that defines a function. It is empty if Python has not kept it."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.file = function.__code__.co_filename if isfunction(function) else ""
        self.text = "".join(linecache.getlines(self.file))
        self.tree = self._definition(self.text)
        self.nodes = list(ast.walk(self.tree)) if self.tree else []
        self.loops = [node for node in self.nodes if isinstance(node, ast.For | ast.While)]
        last = self.tree.end_lineno or 0 if self.tree else 0
        self.lines = range(self.tree.lineno, last + 1) if self.tree else range(0)

    def _definition(self, text: str) -> ast.FunctionDef | ast.Lambda | None:
        try:
            tree = ast.parse(text)
        except SyntaxError:  # a notebook's cell may hold magics
            return None
        found = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and node.lineno == self.function.__code__.co_firstlineno
        ]
        return found[0] if len(found) == 1 else None

    def uses(self, name: str) -> bool:
        return any(isinstance(node, ast.Attribute) and node.attr == name for node in self.nodes)

    def lacks_what_is_blamed(self, hint: str) -> bool:
        """Whether a hint speaks of "its loop" or of ddof, and the function has none."""
        if not self.tree:
            return False
        code = ast.unparse(self.tree)
        return ("its loop" in hint and not self.loops) or (
            "uses ddof" in hint and "ddof" not in code
        )

    def cure(self, is_right: Callable[[Function], bool]) -> str | None:
        """Advise an edit to one line, if a copy of the function is right after it."""

        def helps(text: str) -> bool:
            if not (definition := self._definition(text)):
                return False
            names = dict(self.function.__globals__)
            try:
                with quietly(self.file):
                    if isinstance(definition, ast.Lambda):
                        return is_right(
                            eval(compile(ast.Expression(definition), FILE, "eval"), names)
                        )
                    exec(compile(ast.Module([definition], []), FILE, "exec"), names)
                    return is_right(names[definition.name])
            except (Exception, Stopped):
                return False

        edit = edit_that_helps(self.text, self.lines, helps)
        return edit.advice if edit else None

    def caret(self) -> str | None:
        return caret_warning(self.text, self.lines) if self.tree else None

    def return_in_a_loop(self) -> str | None:
        inside = [node for loop in self.loops for step in loop.body for node in ast.walk(step)]
        lines = [node.lineno for node in inside if isinstance(node, ast.Return)]
        if not lines:
            return None
        return (
            f"The return on line {min(lines)} is inside the loop. A return ends the whole "
            "function, so once it is reached, the loop takes no more turns."
        )

    def global_name(self) -> str | None:
        """Point out a global variable: in a notebook, a forgotten n is found in some other cell."""
        if not isfunction(self.function):
            return None
        outside = self.function.__globals__
        for step in dis.get_instructions(self.function):
            if step.opname != "LOAD_GLOBAL" or step.argval not in outside:
                continue
            if not (callable(outside[step.argval]) or ismodule(outside[step.argval])):
                return (
                    f"Your function takes {step.argval} from outside itself, so it is the same for "
                    "every input. If it should depend on the arguments, work it out inside."
                )
        return None
