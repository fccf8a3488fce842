"""The rows just either side of the threshold, shown by their text."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.style import CELLS, TINTS
from helpers.widgets.ranking import Ranking, column
from helpers.widgets.shapes import MUTED, Box, Shape, Text, shorten

EACH_SIDE = 2
HEIGHT = 64
COLUMN = 398


class Examples:
    def __init__(self, ranking: Ranking, examples: ArrayLike, thresholds: list[float]) -> None:
        self.ranking = ranking
        self.texts = column("examples", np.asarray(examples, dtype=object), rows=ranking.n_rows)
        rows = np.flatnonzero(pd.notna(self.texts))
        # Ordering a million rows is slow, so first find the few scores that any step will show.
        scores = ranking.scores[rows]
        ascending = np.sort(scores)
        cuts = np.searchsorted(ascending, ranking.cast(thresholds))
        near = np.add.outer(cuts, np.arange(-EACH_SIDE, EACH_SIDE))
        wanted = ascending[near[(near >= 0) & (near < len(rows))]]
        rows = rows[pd.Series(scores, dtype=float).isin(wanted).to_numpy()]
        self.rows = rows[np.argsort(ranking.scores[rows], kind="stable")]
        self.cuts = np.searchsorted(ranking.scores[self.rows], ranking.cast(thresholds))

    def frame(self, step: int, top: float) -> list[Shape]:
        cut = self.cuts[step]
        sides = {
            "Just below the line: not flagged": self.rows[:cut][::-1][:EACH_SIDE],
            "Just above the line: flagged": self.rows[cut:][:EACH_SIDE],
        }
        shapes: list[Shape] = []
        for flagged, (heading, rows) in enumerate(sides.items()):
            x = 16 + flagged * (COLUMN + 12)
            shapes.append(Text(x, top + 8, heading, 11, MUTED))
            for index, row in enumerate(rows):
                y = top + 27 + 21 * index
                cell = CELLS[int(self.ranking.is_positive[row])][flagged]
                text = shorten(str(self.texts[row]), COLUMN - 34)
                key = f"{'above' if flagged else 'below'} {index}"
                shapes.append(Box(x, y - 9.5, COLUMN, 19, TINTS[cell], 4))
                shapes.append(Text(x + 6, y, cell, bold=True))
                shapes.append(Text(x + 29, y, text, key=key))
        return shapes
