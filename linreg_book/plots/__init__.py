"""Static plots, drawn by matplotlib in the book's style, each with its alternative text."""

from .canvas import BLUE, GOLD, GREEN, GREY, ORANGE, PURPLE, Canvas, panels
from .charts import cost_curve, fitted_line, residuals, weight_path

__all__ = [
    "BLUE",
    "GOLD",
    "GREEN",
    "GREY",
    "ORANGE",
    "PURPLE",
    "Canvas",
    "cost_curve",
    "fitted_line",
    "panels",
    "residuals",
    "weight_path",
]
