"""The live figures. Each is a widget in Jupyter, and works without Python on the static site.

With no arguments a figure shows the book's example; most also take your own data. The parameters
that a figure takes through ``**state`` are its *settings*. A setting can be passed by name, as in
``LearningRate(rate=0.1)``, and can be assigned later, observed or linked. An optional setting's
default is chosen to suit the data. To display a figure, end a notebook cell with it.

A figure samples the rows of a table that is over its limit, and says so. It keeps any rare value
without which a column would be constant. A table with too many features is refused.
"""

from .base import LiveFigure
from .descent.attempt import Attempt as Attempt  # shown by `exercises`; not public
from .descent.descent import Descent
from .descent.learning_rate import LearningRate
from .descent.local_minima import LocalMinima
from .descent.loss import Loss
from .descent.scaling import Scaling
from .exact.batches import Batches
from .exact.normal_equation import NormalEquation
from .exact.projection import Projection
from .extensions.kernel import Kernel
from .extensions.local import Local
from .extensions.subsets import Subsets
from .further.bias_variance import BiasVariance
from .further.diagnostics import Diagnostics
from .further.logistic import Logistic
from .further.optimisers import Optimisers
from .further.sampling import Sampling
from .practice.compare import Compare
from .practice.validation import Validation
from .primer.coin import Coin
from .primer.eigenvectors import Eigenvectors
from .primer.plot import Plot
from .primer.vectors import Vectors
from .probability.likelihood import Likelihood
from .probability.map import Map
from .probability.outlier import Outlier
from .probability.overfitting import Overfitting
from .shrinkage.lasso import Lasso
from .shrinkage.ridge import Ridge
from .shrinkage.soft_threshold import SoftThreshold

__all__ = [
    "Batches",
    "BiasVariance",
    "Coin",
    "Compare",
    "Descent",
    "Diagnostics",
    "Eigenvectors",
    "Kernel",
    "Lasso",
    "LearningRate",
    "Likelihood",
    "LiveFigure",
    "Local",
    "LocalMinima",
    "Logistic",
    "Loss",
    "Map",
    "NormalEquation",
    "Optimisers",
    "Outlier",
    "Overfitting",
    "Plot",
    "Projection",
    "Ridge",
    "Sampling",
    "Scaling",
    "SoftThreshold",
    "Subsets",
    "Validation",
    "Vectors",
]
