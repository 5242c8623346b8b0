"""Oracles in exact rational arithmetic. They share no code with linreg_lab."""

from itertools import combinations

import numpy as np
import sympy as sp


def rational(values):
    values = np.asarray(values, dtype=float)
    rows = values.reshape(len(values), -1)
    return sp.Matrix([[sp.Rational(float(v)) for v in row] for row in rows])


def _solve(A, b):
    return A.to_DM().to_field().lu_solve(b.to_DM().to_field()).to_Matrix()


def ridge(X, y, lam=0.0):
    """Intercept and slopes. With λ = 0 this is least squares with the smallest slopes."""
    X, y = rational(X), rational(y)
    ones = sp.ones(X.rows, 1)
    means, mean = ones.T * X / X.rows, sum(y) / X.rows
    Z = X - ones * means
    G = Z.T * Z + sp.Rational(lam) * sp.eye(X.cols)
    _, pivots = G.to_DM().to_field().rref()
    span = G[:, list(pivots)]  # the shortest solution lies in the span of G
    w = span * _solve(span.T * G * span, span.T * Z.T * y) if pivots else sp.zeros(X.cols, 1)
    return np.array([mean - (means * w)[0], *w], dtype=float)


def least_absolute_loss(X, y):
    """The smallest ‖r‖₁, by trying the fit through every choice of points."""
    A, y = rational(np.column_stack([np.ones(len(y)), X])), rational(y)
    A = A[:, list(A.rref()[1])]
    losses = []
    for rows in map(list, combinations(range(A.rows), A.cols)):
        if A[rows, :].to_DM().det() != 0:
            losses.append(sum(map(abs, y - A * _solve(A[rows, :], y[rows, :]))))
    return float(min(losses))
