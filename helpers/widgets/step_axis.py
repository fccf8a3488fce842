"""An axis on which a slider's steps are equally wide, so that crowded scores spread out."""

from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.widgets.ranking import Ranking
from helpers.widgets.shapes import text_width
from helpers.widgets.steps import write


def places(ranking: Ranking, steps: list[float], thresholds: ArrayLike) -> NDArray:
    """Where each threshold lies, from 0 (flag everything) to 1 (flag nothing)."""
    return np.interp(ranking.below(thresholds), ranking.below(steps), np.linspace(0, 1, len(steps)))


def axis_ticks(ranking: Ranking, steps: list[float], width: float) -> dict[float, str]:
    """The roundest numbers that have room for a label, by their place on the axis."""
    rounded = {float(f"{step:.{digits}g}") for step in steps for digits in (1, 2, 3)}
    inside = sorted({*steps, *(t for t in rounded if steps[0] < t < steps[-1])}, key=_roughness)
    ticks: dict[float, str] = {}
    for threshold, place in zip(inside, places(ranking, steps, inside).tolist(), strict=True):
        label = write(threshold)
        gap = 22 * min(_roughness(threshold)[0], 3)
        if all(
            abs(place - other) * width > text_width(label + text, 11) / 2 + gap
            for other, text in ticks.items()
        ):
            ticks[place] = label
    return ticks


def _roughness(threshold: float) -> tuple[int, bool, bool, float]:
    digits = Decimal(write(threshold)).normalize().as_tuple().digits
    return len(digits), digits[-1] > 1, digits[-1] != 5, abs(threshold - 0.5)
