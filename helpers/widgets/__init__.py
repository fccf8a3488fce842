"""The course's six widgets. Each displays itself, with a picture for readers without a kernel.

A widget draws its picture as a list of `shapes`, and hands that and its `controls` to `card`.
threshold.py is the fullest example.
"""

from helpers.widgets.classes import class_explorer
from helpers.widgets.cost import cost_explorer
from helpers.widgets.counts import counts_explorer
from helpers.widgets.prevalence import prevalence_explorer
from helpers.widgets.sample_size import sample_size_explorer
from helpers.widgets.threshold import threshold_explorer

__all__ = [
    "class_explorer",
    "cost_explorer",
    "counts_explorer",
    "prevalence_explorer",
    "sample_size_explorer",
    "threshold_explorer",
]
