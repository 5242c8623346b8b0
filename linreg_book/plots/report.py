"""The pictures in the report of `linreg_lab.compare`."""

from linreg_lab.comparison.models import FittedModels
from linreg_lab.solvers.registry import ESTIMATORS

from .canvas import Canvas
from .charts import residuals


def residual_panels(models: FittedModels) -> Canvas:
    """Each estimator's residuals on the test rows, on one scale."""
    labels = {method: ESTIMATORS[method].label for method in models.fits}
    descriptions = [f"Residuals of {label} against its predictions." for label in labels.values()]
    canvas = Canvas(*descriptions, height=2.3)
    test = models.test
    with canvas.axes() as axes:
        for panel, (method, fit) in zip(axes, models.fits.items(), strict=True):
            panel.sharey(axes[0])
            residuals(panel, fit.predict(test.X), test.y)
            panel.set(title=labels[method], xlabel=f"predicted {test.target}")
            panel.locator_params(axis="x", nbins=4)
    return canvas
