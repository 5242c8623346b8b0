"""`make bench`, or `make bench ONLY="solvers figures"` for some of it."""

import sys

from . import build, cells, figures, phone, practice, shapes, solvers, table, wide

PARTS = {
    "solvers": solvers.main,
    "shapes": shapes.main,
    "wide": wide.main,
    "figures": figures.main,
    "phone": phone.main,
    "practice": practice.main,
    "cells": cells.main,
    "table": table.main,
    "build": build.main,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(f"\n== {name}", flush=True)
    PARTS[name]()
