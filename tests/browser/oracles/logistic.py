"""What the logistic figure should display, from scipy and scikit-learn."""

from functools import cache

import numpy as np
from scipy import special
from sklearn.linear_model import LogisticRegression


def design(data):
    return np.insert(data["points"], 0, 1, axis=1), np.array(data["labels"])


def weights(centre, angle, sharpness):
    slopes = sharpness * np.array([special.cosdg(angle), special.sindg(angle)])
    return np.array([-slopes @ centre, *slopes])


def losses(data, w):
    X, y = design(data)
    return -special.log_expit((2 * y - 1) * (X @ w))


@cache
def fitted(points, labels):
    model = LogisticRegression(C=1e12, tol=1e-12).fit(points, labels)
    return np.append(model.intercept_, model.coef_)


def best_weights(data):
    return fitted(tuple(map(tuple, data["points"])), tuple(data["labels"]))


def logistic(data, centre, angle, sharpness):
    w = weights(centre, angle, sharpness)
    each = losses(data, w)
    return {
        "loss": each.mean(),
        "best": losses(data, best_weights(data)).mean(),
        "wrong": int(np.sum(each > np.log(2) + 1e-15)) if sharpness else None,
    } | {f"w{k}": weight for k, weight in enumerate(w)}
