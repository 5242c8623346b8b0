"""Small real tables with their credits, and seeded generators. Nothing is downloaded."""

from .real import (
    Credit,
    ames,
    anscombe,
    area_and_price,
    credit,
    diabetes,
    engel,
    longley,
    stack_loss,
)
from .synthetic import correlated, people, wave, wave_truth

__all__ = [
    "Credit",
    "ames",
    "anscombe",
    "area_and_price",
    "correlated",
    "credit",
    "diabetes",
    "engel",
    "longley",
    "people",
    "stack_loss",
    "wave",
    "wave_truth",
]
