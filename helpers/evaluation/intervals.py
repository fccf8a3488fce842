"""95% intervals, from resamples of the rows or of whole units."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, special

ROUNDS = 1000
# More units than this are dealt at random into this many blocks, and the blocks are drawn. The
# spread is the same, and a resample is then a short column of weights.
BLOCKS = 2000
BATCH = 100  # resamples at a time, which bounds the memory
# A good model's few errors may all be mild by luck, and resamples cannot show a worse one. So
# intervals allow for this much of a unit that is wholly wrong. It was chosen by simulation.
UNSEEN = 0.25


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        if np.isnan(self.value):
            return "undefined"
        return "{:.3f} ({:.3f} to {:.3f})".format(*self).replace("-", "−")


class Draws(NamedTuple):
    """A metric on the rows as they are, and then on each resample."""

    values: np.ndarray
    sizes: np.ndarray  # how many rows each rests on
    is_share: bool = False  # a count out of `size`
    lowest: float = 0
    highest: float = 1

    @property
    def size(self) -> float:
        return self.sizes[0]

    @property
    def span(self) -> float:
        return self.highest - self.lowest

    @property
    def share(self) -> float:
        """The value, on a scale from 0 to 1."""
        return float(np.clip((self.values[0] - self.lowest) / self.span, 0, 1))

    @property
    def variance(self) -> float:
        """That of one row, if the share were a count."""
        return self.share * (1 - self.share)


class Resamples:
    """The same resamples serve every metric and model, so differences are paired."""

    def __init__(self, rows: int, units: np.ndarray | None = None, seed: int = 0) -> None:
        rng, self.has_units = np.random.default_rng(seed), units is not None
        codes = np.arange(rows) if units is None else pd.factorize(units)[0]
        self.units = codes.max() + 1
        count = min(self.units, BLOCKS)
        self.blocks = (rng.permutation(self.units) % count)[codes]
        drawn = rng.integers(count, size=(ROUNDS, count))
        times = [np.ones(count), *(np.bincount(own, minlength=count) for own in drawn)]
        self.weights = np.column_stack(times)  # the first column is the rows as they are
        # Few units show their own spread poorly, and resampling understates it.
        self.reach = special.stdtrit(count - 1, 0.975) * np.sqrt(count / max(count - 1, 1))

    def tally(self, bins: np.ndarray, size: int, amounts: np.ndarray) -> sparse.csr_array:
        """Each block's sum of `amounts` in each bin. Times the weights, each resample's."""
        at = np.flatnonzero(amounts)
        cells = amounts[at].astype(float), (bins[at], self.blocks[at])
        return sparse.csr_array(cells, shape=(size, len(self.weights)))

    def total(self, amounts: np.ndarray) -> np.ndarray:
        sums = np.bincount(self.blocks, amounts, len(self.weights))
        return np.einsum("i,ij->j", sums, self.weights)  # `@` would start threads, which cost more

    def in_batches(self, compute: Callable[[np.ndarray], np.ndarray], name: str) -> np.ndarray:
        from tqdm import tqdm  # every lesson imports helpers, and few need this

        starts, is_quick = range(1, ROUNDS + 1, BATCH), len(self.blocks) < 50_000
        steps = tqdm(starts, f"Resampling {name!r}", leave=False, file=sys.stdout, disable=is_quick)
        return np.hstack([compute(self.weights[:, start : start + BATCH]) for start in steps])

    def estimate(self, draws: Draws) -> Estimate:
        """Wilson's interval, for the number of independent rows that would vary this much."""
        if np.isnan(draws.share):
            return Estimate(np.nan, np.nan, np.nan)
        ends = draws.lowest + draws.span * wilson(draws.share, self.worth(draws))
        return Estimate(float(draws.values[0]), *ends.tolist())

    def worth(self, draws: Draws, unseen: float = UNSEEN) -> float:
        """How many independent rows a metric's own rows are worth."""
        if draws.is_share and not self.has_units:
            return draws.size
        units = self._units_behind(draws) if self.has_units else draws.size
        error = self.reach * _spread(draws.values) / draws.span / special.ndtri(0.975)
        variance = draws.variance
        if not (error > 1e-9 and variance > 1e-12):  # a perfect result shows no spread
            return units
        # The rows show this many independent errors. The fewer, the nearer the worth is to `units`.
        errors = variance**2 / error**2
        worth = (errors + unseen) / (variance + unseen / max(units, 1))
        return min(worth, draws.size) if draws.is_share else worth

    def _units_behind(self, draws: Draws) -> float:
        """How many units hold a metric's rows, or fewer if they hold them unevenly.

        This is Kish's (Σm)² / Σm² for m rows in each unit. The spread of Σm gives Σm².
        """
        squares = _spread(draws.sizes) ** 2 + draws.size**2 / self.units
        return draws.size**2 / max(squares, draws.size, 1)

    def difference(self, first: Draws, second: Draws) -> Estimate:
        gaps = first.values - second.values
        spread = _spread(gaps)
        # One more row of doubt, or a few rows that all favour one model would pass for proof.
        row = first.span / max(min(first.size, second.size), 1)
        doubt = row**2 if first.is_share or spread == 0 else 0
        doubt += min(self._unseen_variance(first), self._unseen_variance(second))
        reach = self.reach * np.sqrt(spread**2 + doubt)
        return Estimate(float(gaps[0]), float(gaps[0] - reach), float(gaps[0] + reach))

    def _unseen_variance(self, draws: Draws) -> float:
        """What `UNSEEN` adds to a metric's variance."""
        added = 1 / max(self.worth(draws), 1) - 1 / max(self.worth(draws, unseen=0), 1)
        return max(added, 0) * draws.variance * draws.span**2


def wilson(share: float, size: float) -> np.ndarray:
    extra = special.ndtri(0.975) ** 2 / max(size, 1e-9)
    reach = np.sqrt(extra * share * (1 - share) + extra**2 / 4)
    return np.clip((share + extra / 2 + np.array([-reach, reach])) / (1 + extra), 0, 1)


def _spread(values: np.ndarray) -> float:
    defined = values[1:][np.isfinite(values[1:])]
    return float(defined.std()) if len(defined) else np.nan
