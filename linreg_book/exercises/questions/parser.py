"""The parser behind a formula box in Jupyter: Python's own, giving the tree that jsep gives.

It sees only placeholders and signs, such as "t0 % t1 [ t2 ]". Nothing is ever run.
"""

import ast
from typing import Any

SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Mod: "%",
    ast.UAdd: "+",
    ast.USub: "-",
}


def parse(code: str) -> dict[str, Any] | None:
    """Parse an expression into an ESTree, or return None for bad syntax."""
    try:
        return _tree(ast.parse(code, mode="eval").body)
    except SyntaxError:
        return None


def _tree(node: ast.expr) -> dict[str, Any]:
    match node:
        case ast.Name(name):
            return {"type": "Identifier", "name": name}
        case ast.UnaryOp(sign, operand):
            fields = {"operator": SIGNS[type(sign)], "argument": _tree(operand)}
            return {"type": "UnaryExpression", **fields}
        case ast.BinOp(left, sign, right):
            fields = {"operator": SIGNS[type(sign)], "left": _tree(left), "right": _tree(right)}
            return {"type": "BinaryExpression", **fields}
        case ast.Subscript(base, raised):
            return {"type": "MemberExpression", "object": _tree(base), "property": _tree(raised)}
        case ast.Call(function, arguments):
            given = [_tree(argument) for argument in arguments]
            return {"type": "CallExpression", "callee": _tree(function), "arguments": given}
        case ast.Tuple():
            return {"type": "SequenceExpression"}
    raise SyntaxError
