"""Metrics as fractions, with each count filled in on its cell's colour."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from helpers.style import TINTS
from helpers.widgets.counting import F1, PRECISION, RECALL, Counts, Ratio, written
from helpers.widgets.shapes import MUTED, Box, Line, Shape, Text, text_width

ROW_HEIGHT = 66
RESULT_WIDTH = 96


@dataclass(frozen=True)
class Formulas:
    """Writes formulas for `counts`. There is room for the `largest`, so that nothing shifts."""

    counts: Counts
    largest: Counts

    def three_metrics(self, x: float, y: float, width: float) -> list[Shape]:
        """Precision, recall and F1, one below the other."""
        return [
            shape
            for row, ratio in enumerate((PRECISION, RECALL, F1))
            for shape in self.ratio(ratio, x, y + row * ROW_HEIGHT, width)
        ]

    def ratio(self, ratio: Ratio, x: float, y: float, width: float) -> list[Shape]:
        above, below = (
            re.sub(r"([\d.]+)", r"\1× ", " + ".join(terms)) for terms in (ratio.above, ratio.below)
        )
        value = ratio.value(self.counts)
        return self.row(ratio.name, ratio.formula, (above, below), value, x, y, width)

    def row(
        self,
        name: str,
        formula: str,
        fraction: tuple[str, str],
        value: float | None,
        x: float,
        y: float,
        width: float,
    ) -> list[Shape]:
        """The name and formula at `y`, and beneath them the fraction and its value.

        In both halves of `fraction`, spaces separate the terms, and a cell stands for its count.
        """
        above, below = (half.split() for half in fraction)
        ems = max(sum(_ems(term, self.largest) for term in half) for half in (above, below))
        size = min(12, round((width - RESULT_WIDTH) / ems, 1))
        bar, middle = ems * size, y + 29.5
        result = written(value)
        return [
            Text(x, y, name, 13, bold=True),
            Text(x + 1.04 * text_width(name, 13) + 7, y, formula, 11, MUTED),
            *self._terms(above, x + bar / 2, middle - 10.5, size),
            Line(((x, middle), (x + bar, middle))),
            *self._terms(below, x + bar / 2, middle + 10.5, size),
            Text(x + bar + 7, middle, "=", 15),
            Text(x + bar + 22, middle, result, 21 if len(result) < 7 else 15, bold=True, key=name),
        ]

    def _terms(self, terms: Sequence[str], centre: float, y: float, size: float) -> list[Shape]:
        widths = [size * _ems(term, self.largest) for term in terms]
        x = centre - sum(widths) / 2
        shapes: list[Shape] = []
        for term, width in zip(terms, widths, strict=True):
            if term in TINTS:
                shapes.append(Box(x, y - 8, width, 16, TINTS[term], 4))
            text = f"{self.counts.of(term):,}" if term in TINTS else term
            shapes.append(Text(x + width / 2, y, text, size, anchor="middle"))
            x += width
        return shapes


@lru_cache
def _ems(term: str, largest: Counts) -> float:
    """The width of a term, as a multiple of the font's size."""
    if term in TINTS:
        return text_width(f"{largest.of(term):,}", 1) + 0.7
    return text_width(term, 1) + 0.4
