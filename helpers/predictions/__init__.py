"""Read a file of predictions as people keep it, without guessing silently."""

from importlib import resources
from pathlib import Path

from helpers.predictions.load import load_predictions
from helpers.predictions.result import Predictions

__all__ = ["Predictions", "example_predictions", "load_predictions"]


def example_predictions() -> Path:
    """The path of an example: a model's out-of-fold predictions for the mammography data."""
    return Path(str(resources.files("helpers.datasets") / "example_predictions.csv"))
