"""Keep a derivation's symbols apart from the reader's numbers, which have the same names."""

from typing import Any

_symbols: dict[str, Any] = {}


def private_cell() -> None:
    """Keep the names that the rest of this notebook cell defines out of the other cells.

    Cells that begin with this call share their names with each other. Elsewhere, X and n are
    whatever they were before. Outside Jupyter it does nothing.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> sym.private_cell()
    >>> X = sym.matrix("X", sym.n, sym.d)  # Other cells keep their own X.
    """
    from IPython.core.getipython import get_ipython  # This is slow outside IPython.

    shell: Any = get_ipython()
    if shell is None:
        return
    names = shell.user_ns
    before = dict(names)
    names.update(_symbols)

    def restore() -> None:
        shell.events.unregister("post_execute", restore)
        for name in [name for name in names if not name.startswith("_")]:  # _ is IPython's
            if name not in before:
                _symbols[name] = names.pop(name)
            elif names[name] is not before[name]:
                _symbols[name], names[name] = names[name], before[name]

    shell.events.register("post_execute", restore)
