"""The code exercises of Part VII."""

import numpy as np

from linreg_lab.textbook import (
    leave_one_out,
    leverage,
    normal_equation,
    project,
    weighted_least_squares,
)

from ..code.checker import Exercise

EXERCISES: dict[str, Exercise] = {
    "weighted_least_squares": Exercise(
        lambda p: {"X": p.X, "y": p.y, "W": 2.0 + (np.arange(len(p.y)) + p.position) % 4},
        weighted_least_squares,
        {
            "W is missing from one side. It belongs in both XᵀWX and XᵀWy.": (
                lambda X, y, W: normal_equation(X, W * y),
                lambda X, y, W: np.linalg.solve(X.T * W @ X, X.T @ y),
            ),
            "This counts each row W² times. To scale the rows themselves, use √W.": (
                lambda X, y, W: weighted_least_squares(X, y, W**2)
            ),
            "The weights are upside down. W already says how much each row counts.": (
                lambda X, y, W: weighted_least_squares(X, y, 1 / W)
            ),
        },
    ),
    "leave_one_out": Exercise(
        lambda p: {"X": p.X, "y": p.y},
        leave_one_out,
        {
            "These are the ordinary residuals. Divide each by 1 minus its leverage.": (
                lambda X, y: y - project(X, y)
            ),
            "Divide by 1 minus the leverage. A row that is left out is missed by more.": (
                lambda X, y: (y - project(X, y)) * (1 - leverage(X)),
                lambda X, y: (y - project(X, y)) / leverage(X),
            ),
            "These are the predictions. Subtract them from y.": (
                lambda X, y: y - leave_one_out(X, y)
            ),
        },
    ),
}
