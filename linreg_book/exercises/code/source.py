"""Slips that show in the text of a function. Each hint is true even if the slip was meant."""

import ast
import dis
from collections.abc import Iterator
from inspect import getsourcelines, isfunction, ismodule
from textwrap import dedent

from ...runtime.errors import POWER
from .calls import Function

SEVERAL_RESULTS = {"lstsq": "the weights", "eig": "the eigenvalues", "eigh": "the eigenvalues"}
ENTRY_BY_ENTRY = {"max": "maximum", "amax": "maximum", "min": "minimum", "amin": "minimum"}


def broken_flow(function: Function) -> str | None:
    """What is surely wrong, whatever the exercise."""
    for node in ast.walk(_tree(function)):
        if isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
            return (
                f"The return on line {node.body[-1].lineno} is inside the loop, so "
                "the loop stops after its first turn. Move it left, level with the loop's start."
            )
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            return POWER
    return None


def likely_slip(function: Function) -> str | None:
    """What a beginner seldom means."""
    tree = _tree(function)
    hints = [*_borrowed(function), *_axis_for_a_bound(tree), *_all_results(tree), *_powers(tree)]
    return hints[0] if hints else None


def _tree(function: Function) -> ast.AST:
    """With the lines numbered as the reader sees them. Empty if there is no source to read."""
    try:
        lines, first = getsourcelines(function)
        return ast.increment_lineno(ast.parse(dedent("".join(lines))), first - 1)
    except (OSError, TypeError, SyntaxError):
        return ast.parse("")


def _borrowed(function: Function) -> Iterator[str]:
    """In a notebook, a forgotten name such as n is quietly found in some other cell."""
    if not isfunction(function):
        return
    for step in dis.get_instructions(function):
        if step.opname != "LOAD_GLOBAL" or step.argval not in function.__globals__:
            continue
        value = function.__globals__[step.argval]
        if not (callable(value) or ismodule(value)):
            yield (
                f"Your function takes {step.argval} from outside itself, so it is the same for "
                "every input. If it should depend on the arguments, work it out inside."
            )


def _numpy_calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("np.", "numpy.")):
            yield ast.unparse(node.func).rpartition(".")[2], node


def _axis_for_a_bound(tree: ast.AST) -> Iterator[str]:
    for name, call in _numpy_calls(tree):
        if name in ENTRY_BY_ENTRY and len(call.args) == 2:
            yield (
                f"On line {call.lineno}, np.{name}(a, b) reads b as an axis. To compare two "
                f"values, entry by entry, write np.{ENTRY_BY_ENTRY[name]}(a, b)."
            )


def _all_results(tree: ast.AST) -> Iterator[str]:
    """A call with several results that are neither picked from nor unpacked."""
    picked = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value) | ast.Attribute(value, "eigenvalues" | "eigenvectors"):
                picked.add(ast.unparse(value))
    for node in ast.walk(tree):
        if not isinstance(node, ast.Assign):
            continue
        target = node.targets[0]
        if isinstance(target, ast.Tuple) or ast.unparse(target) in picked:
            picked.add(ast.unparse(node.value))

    for name, call in _numpy_calls(tree):
        if name in SEVERAL_RESULTS and ast.unparse(call) not in picked:
            yield (
                f"On line {call.lineno}, np.linalg.{name} returns several things at once. "
                f"The first is {SEVERAL_RESULTS[name]}: put [0] after its closing bracket."
            )


def _powers(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.BinOp):
            continue
        left, right = ast.unparse(node.left), ast.unparse(node.right)
        is_power = isinstance(node.op, ast.Pow) and right in ("-1", "-1.0")
        is_one_over = isinstance(node.op, ast.Div) and left == "1" and ".T @" in right
        if is_power or is_one_over:
            yield (
                f"Line {node.lineno} takes one over each entry by itself. If you mean the "
                "inverse of a matrix A, write np.linalg.inv(A)."
            )
