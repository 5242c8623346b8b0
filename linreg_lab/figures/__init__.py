"""The live figures. Each is a widget in Jupyter, and works without Python on the static site.

With no arguments a figure shows the book's example; most also take your own data. A setting
can be passed by name, assigned later, observed or linked: ``LearningRate(rate=0.1)``.
"""

from .base import LiveFigure
from .descent import Descent
from .learning_rate import LearningRate
from .local_minima import LocalMinima
from .loss import Loss
from .scaling import Scaling

__all__ = ["Descent", "LearningRate", "LiveFigure", "LocalMinima", "Loss", "Scaling"]
