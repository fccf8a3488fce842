"""Scores of the kinds that people bring."""

import numpy as np

import helpers

FAWCETT = (
    [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0],
    [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505,
     0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1],
)  # fmt: skip


def margins(rows, seed=0):
    rng = np.random.default_rng(seed)
    y_true = (rng.random(rows) < 0.3).astype(int)
    return y_true, rng.normal(size=rows) + 1.5 * y_true


def fraud():
    payments = helpers.load_fraud("validation")
    return payments.is_fraud, payments.logistic


def reshaped(rows, change):
    y_true, scores = margins(rows)
    return y_true, change(scores)


KINDS = {
    "fawcett": FAWCETT,
    "two rows": ([0, 1], [0.2, 0.9]),
    "one score": ([0, 1, 1], [0.5, 0.5, 0.5]),
    "hard labels": reshaped(300, lambda s: s > 1),
    "grades": reshaped(90, lambda s: s.round().astype(int)),
    "200 scores": margins(200),
    "201 scores": margins(201),
    "margins": reshaped(1500, lambda s: 40 * s),
    "upside down": reshaped(500, np.negative),
    "near 0.001": reshaped(1500, lambda s: 0.001 * np.exp(s / 20)),
    "saturated": reshaped(1500, lambda s: 1 / (1 + np.exp(-25 * s))),
    "float32": reshaped(1500, lambda s: (1 / (1 + np.exp(-s))).astype(np.float32)),
    "float32 ties": reshaped(400, lambda s: s.round(1).astype(np.float32)),
    "float16": reshaped(1500, lambda s: s.astype(np.float16)),
    "last digits": reshaped(1500, lambda s: 1 + np.spacing(1.0) * (100 * s).round()),
    "huge": reshaped(500, lambda s: s * 1e300),
    "tiny": reshaped(500, lambda s: np.exp(s) * 1e-300),
    "an outlier": reshaped(500, lambda s: np.r_[s[1:], 1e12]),
}
