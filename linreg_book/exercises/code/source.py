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


def certain_mistake(function: Function) -> str | None:
    """Describe a mistake in the source that is wrong in any exercise, if there is one."""
    for node in ast.walk(_tree(function)):
        if isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
            return (
                f"The return on line {node.body[-1].lineno} is inside the loop, so "
                "the loop stops after its first turn. Move it left, level with the loop's start."
            )
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            return POWER
    return None


def likely_mistake(function: Function) -> str | None:
    """Describe a construct in the source that a beginner seldom intends, if there is one."""
    tree = _tree(function)
    hints = [
        *_global_names(function),
        *_max_for_maximum(tree),
        *_unpicked_results(tree),
        *_elementwise_inverses(tree),
    ]
    return hints[0] if hints else None


def _tree(function: Function) -> ast.AST:
    """Parse the function, with the reader's line numbers. With no source, the tree is empty."""
    try:
        lines, first = getsourcelines(function)
        return ast.increment_lineno(ast.parse(dedent("".join(lines))), first - 1)
    except (OSError, TypeError, SyntaxError):
        return ast.parse("")


def _global_names(function: Function) -> Iterator[str]:
    """Point out global variables: in a notebook, a forgotten n is found in some other cell."""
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


def _max_for_maximum(tree: ast.AST) -> Iterator[str]:
    for name, call in _numpy_calls(tree):
        if name in ENTRY_BY_ENTRY and len(call.args) == 2:
            yield (
                f"On line {call.lineno}, np.{name}(a, b) reads b as an axis. To compare two "
                f"values, entry by entry, write np.{ENTRY_BY_ENTRY[name]}(a, b)."
            )


def _unpicked_results(tree: ast.AST) -> Iterator[str]:
    """Point out a call that returns several results, which are neither indexed nor unpacked."""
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


def _elementwise_inverses(tree: ast.AST) -> Iterator[str]:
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
