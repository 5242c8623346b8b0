"""The live figures. Each is a widget in Jupyter, and works without Python on the static site.

With no arguments a figure shows the book's example; most also take your own data. A setting
can be passed by name, assigned later, observed or linked: ``LearningRate(rate=0.1)``.
"""

from .base import LiveFigure
from .batches import Batches
from .compare import Compare
from .descent import Descent
from .lasso import Lasso
from .learning_rate import LearningRate
from .likelihood import Likelihood
from .local_minima import LocalMinima
from .loss import Loss
from .map import Map
from .normal_equation import NormalEquation
from .outlier import Outlier
from .projection import Projection
from .ridge import Ridge
from .scaling import Scaling
from .soft_threshold import SoftThreshold
from .validation import Validation

__all__ = [
    "Batches",
    "Compare",
    "Descent",
    "Lasso",
    "LearningRate",
    "Likelihood",
    "LiveFigure",
    "LocalMinima",
    "Loss",
    "Map",
    "NormalEquation",
    "Outlier",
    "Projection",
    "Ridge",
    "Scaling",
    "SoftThreshold",
    "Validation",
]
