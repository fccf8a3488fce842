"""The top of the threshold explorer: both classes along the score axis, cut by the threshold.

Negatives stand above the axis and positives hang below it, so the threshold's line divides the
strip into the confusion matrix's four cells. The axis is the slider's own, with each step equally
wide. That keeps the handle on the line, and opens up the places where scores crowd.
"""

import math

import numpy as np

from helpers.style import CELLS, COLOURS, INK, TINTS
from helpers.widgets.counting import Counts
from helpers.widgets.ranking import Ranking
from helpers.widgets.shapes import (
    MUTED,
    WHITE,
    Area,
    Box,
    Dots,
    Line,
    Point,
    Shape,
    Text,
    shorten,
    text_width,
)
from helpers.widgets.step_axis import axis_ticks
from helpers.widgets.steps import write

LEFT, RIGHT = 104, 756
SLIDER_Y, AXIS_Y, LANE = 40, 116, 62
TALLEST = LANE - 20  # the rest of a lane holds its counts
BOTTOM = AXIS_Y + LANE + 22
DOTS_UP_TO = 100
BARS = 40
DOTS_NOTE = ("One dot per", "row, evenly", "spaced in", "score order")
BARS_NOTE = ("Uneven axis;", "each class", "is drawn to", "its own scale")
PALE = {
    cell: f"{tint}99" for cell, tint in TINTS.items()
}  # see-through, so that the rows stand out


class ScoreStrip:
    def __init__(self, ranking: Ranking, thresholds: list[float], names: tuple[str, str]) -> None:
        self.ranking, self.thresholds, self.names = ranking, thresholds, names
        self.edges = np.linspace(LEFT, RIGHT, len(thresholds)).tolist()
        # For each class, the rows between one step and the next.
        self.rows = [-np.diff(flagged) for flagged in ranking.flagged(thresholds)]
        self.has_dots = ranking.n_rows <= DOTS_UP_TO
        if self.has_dots:
            self.radius = self._dot_radius()
            self.dots = [self._swarm(lane) for lane in (0, 1)]
        else:
            self.bars = [self._histogram(lane) for lane in (0, 1)]

    def backdrop(self) -> list[Shape]:
        shapes: list[Shape] = []
        totals = self.ranking.n_negative, self.ranking.n_positive
        for lane, (name, total) in enumerate(zip(self.names, totals, strict=True)):
            y = AXIS_Y + (lane - 0.5) * 40
            shapes.append(Text(16, y - 7, shorten(name, 74, 13), 13, bold=True))
            shapes.append(Text(16, y + 9, f"{total:,}", 12, MUTED))
        y = AXIS_Y + LANE + 12
        ticks = self._ticks()
        shapes += [Text(x, y, label, 11, MUTED, "middle") for x, label in ticks.items()]
        note = DOTS_NOTE if self.has_dots else BARS_NOTE
        shapes += [
            Text(RIGHT + 8, AXIS_Y - 20 + 13 * row, line, 10.5, MUTED)
            for row, line in enumerate(note)
        ]
        return [*shapes, Text(16, y, "score", 12, MUTED)]

    def frame(self, step: int, counts: Counts) -> list[Shape]:
        x = self.edges[step]
        shapes: list[Shape] = []
        for lane, cells in enumerate(CELLS):
            top, label_y = AXIS_Y + (lane - 1) * LANE, AXIS_Y + (2 * lane - 1) * (LANE - 10)
            for cell, left, right in zip(cells, (LEFT, x), (x, RIGHT), strict=True):
                shapes.append(Box(left, top + lane, right - left, LANE - 1, PALE[cell]))
                shapes += self._rows_between(lane, left, right, COLOURS[cell])
            unflagged, flagged = (f"{cell} {counts.of(cell):,}" for cell in cells)
            shapes.append(Text(x - 7, label_y, unflagged, anchor="end", bold=True))
            shapes.append(Text(x + 7, label_y, flagged, bold=True))
        rule = f"flag score ≥ {write(self.thresholds[step])}"
        half = text_width(rule, 13) / 2 + 10
        centre = min(max(x, half + 8), 832 - half)
        return [
            *shapes,
            Line(((x, SLIDER_Y), (x, AXIS_Y + LANE + 3)), INK, 2),
            Box(centre - half, 7, 2 * half, 21, INK, 10),
            Text(centre, 17.5, rule, 13, WHITE, "middle", bold=True, key="rule"),
        ]

    def _rows_between(self, lane: int, left: float, right: float, colour: str) -> list[Shape]:
        if self.has_dots:
            dots = tuple(dot for dot in self.dots[lane] if left < dot[0] < right)
            return [Dots(dots, colour, self.radius)]
        floor = AXIS_Y + 2 * lane - 1
        outline: list[Point] = []
        for start, end, y in self.bars[lane]:
            if start < right and end > left:
                outline += [(max(start, left), y), (min(end, right), y)]
        return [Area(((left, floor), *outline, (right, floor)), colour)] if outline else []

    def _histogram(self, lane: int) -> list[tuple[float, float, float]]:
        """The start, the end and the tip of each bar."""
        steps = len(self.edges) - 1
        cuts = np.unique(np.linspace(0, steps, min(steps, BARS) + 1).round().astype(int))
        density = np.add.reduceat(self.rows[lane], cuts[:-1]) / np.diff(cuts)
        heights = np.where(density > 0, np.maximum(2, TALLEST * density / density.max()), 0)
        tips = (AXIS_Y + (2 * lane - 1) * (1 + heights.round())).tolist()
        edges = [round(self.edges[cut]) for cut in cuts]
        return list(zip(edges[:-1], edges[1:], tips, strict=True))

    def _dot_radius(self) -> float:
        """The largest at which the biggest group of ties fits into its step."""
        width, most = self.edges[1] - LEFT, np.max(self.rows)
        pitches = (p for p in range(17, 8, -1) if (width // p) * (TALLEST // p) >= most)
        return (next(pitches, 8) - 1) / 2

    def _swarm(self, lane: int) -> list[Point]:
        """A dot for each row, stacked where neighbours would touch. Ties share their step."""
        width, pitch = self.edges[1] - LEFT, 2 * self.radius + 1
        levels = int(TALLEST // pitch)
        taken = [0] * levels  # how far to the right each level is filled
        dots: list[Point] = []
        for start, count in zip(self.edges, self.rows[lane].tolist(), strict=False):
            columns = math.ceil(count / levels)
            for index in range(count):
                spacing = min(pitch, width / columns)
                x = round(start + width / 2 + (index // levels - (columns - 1) / 2) * spacing)
                free = (level for level in range(levels) if x - taken[level] >= pitch - 1)
                level = next(free, index % levels)
                taken[level] = x
                dots.append((x, AXIS_Y + (2 * lane - 1) * round(4 + (level + 0.5) * pitch)))
        return dots

    def _ticks(self) -> dict[float, str]:
        """With few steps, each score under its own rows. Otherwise round thresholds."""
        width = self.edges[1] - LEFT
        scores = self.ranking.ascending[self.ranking.below(self.thresholds[:-1])]
        labels = [f"{score:.3g}" for score in scores]
        if len(set(labels)) == len(labels) and all(text_width(t, 11) < width for t in labels):
            return {x + width / 2: label for x, label in zip(self.edges, labels, strict=False)}
        ticks = axis_ticks(self.ranking, self.thresholds, RIGHT - LEFT)
        return {LEFT + place * (RIGHT - LEFT): label for place, label in ticks.items()}
