"""The names that a piece of code takes from outside, and those that it changes."""

import ast
from collections.abc import Iterable

import numpy as np

# Drawing a random number changes the generator, as these others change a list or an array.
CHANGING_METHODS = {
    *(name for name in dir(np.random.Generator) if not name.startswith("_")),
    *("append", "extend", "insert", "remove", "pop", "clear", "update", "add", "sort", "fill"),
}
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def used(node: ast.AST) -> set[str]:
    """Find the names that a node reads, apart from its own arguments and loop variables."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    inside = _union(map(used, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        return inside | assigned(node.target)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        own = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        own |= _union(map(assigned, ast.iter_child_nodes(node)))
        return (inside - own) | used(node.args)
    if isinstance(node, Comprehension):
        own = _union(assigned(loop.target) for loop in node.generators)
        return (inside - own) | used(node.generators[0].iter)
    return inside


def assigned(node: ast.AST) -> set[str]:
    """Find the names to which a node assigns."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Load) else {node.id}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Lambda | Comprehension):
        return set()
    if isinstance(node, ast.alias):
        return imported(node)
    return _union(map(assigned, ast.iter_child_nodes(node)))


def imported(node: ast.AST) -> set[str]:
    aliases = [part for part in ast.walk(node) if isinstance(part, ast.alias)]
    return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}


def written_into(node: ast.AST) -> set[str]:
    """Find the names whose entries or attributes are assigned, such as w in ``w[j] = 0``."""
    targets = [part for part in ast.walk(node) if isinstance(part, ast.Subscript | ast.Attribute)]
    return _union(used(part.value) for part in targets if not isinstance(part.ctx, ast.Load))


def changed_by_use(node: ast.AST) -> set[str]:
    """Find the names that a method call mutates, such as errors in ``errors.append(e)``."""
    found = set()
    for part in ast.walk(node):
        match part:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in CHANGING_METHODS:
                found.add(name)
    return found


def defines_a_function(node: ast.AST) -> bool:
    return any(isinstance(part, ast.FunctionDef | ast.Lambda) for part in ast.walk(node))


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)
