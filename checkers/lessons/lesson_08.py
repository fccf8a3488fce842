"""Checkers for lesson 08."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.naive_bayes import GaussianNB

from checkers.exercise import Choice, Function, Value
from checkers.formulas import near
from checkers.lessons.recipes import Departure, departures
from checkers.mammography import masses
from checkers.mistakes import Args, Array, Mistake, Trait

TITLE = "Can you trust the probabilities?"

OUTCOMES, FORECASTS = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.2, 0.4, 0.7, 0.1])
FEATURES = ["age", "mass_shape", "margin", "density"]
PARTS = {"train": slice(0, None, 3), "validation": slice(1, None, 3), "test": slice(2, None, 3)}


def forecasts(rng: np.random.Generator, lowest: float = 0) -> Iterator[Args]:
    """Outcomes of both kinds, and probabilities from `lowest` to `1 - lowest`."""
    for size in (2, 3, 4, 5, 6, 7, 9, 12, 20, 40):
        for levels in (10, 100):
            probabilities = (rng.integers(0, levels + 1, size) / levels).clip(lowest, 1 - lowest)
            yield rng.permutation([0, 1, *rng.integers(2, size=size - 2)]), probabilities


def with_bin(rng: np.random.Generator) -> Iterator[Args]:
    """The bin is never empty, and its edges often lie on a probability."""
    for y_true, probabilities in forecasts(rng):
        inside = rng.choice(probabilities)
        edges = np.append(probabilities, [0, 0.25, 0.55, 1])
        if inside < 1:
            low, high = rng.choice(edges[edges <= inside]), rng.choice(edges[edges > inside])
            yield y_true, probabilities, float(low), float(high)


def mean_penalty(
    y_true: Array,
    probabilities: Array,
    *,
    penalty: Callable[..., Array],
    prepare: Callable[[Array], Array] = np.asarray,
    total: Callable[..., Any] = lambda penalties, y: penalties.mean(),
) -> float:
    return total(penalty(y_true, prepare(probabilities)), y_true)


def brier(*args: Array, **options: Any) -> float:
    return mean_penalty(*args, **{"penalty": lambda y, p: (p - y) ** 2, **options})


def surprise(y: Array, p: Array, log: Callable[[Array], Array] = np.log) -> Array:
    return -log(np.where(y == 1, p, 1 - p))


def log_loss(*args: Array, log: Callable[[Array], Array] = np.log, **options: Any) -> float:
    penalty = options.pop("penalty", surprise)
    return mean_penalty(*args, penalty=lambda y, p: penalty(y, p, log), **options)


OTHER_TOTALS = [
    Departure(title, text, total=total)
    for title, text, total in [
        (
            "Sum for mean",
            "It adds the penalties up, and does not divide by their number.",
            lambda x, y: x.sum(),
        ),
        ("Mean not taken", "It returns each row's penalty, not their mean.", lambda x, y: x),
        (
            "Wrong denominator",
            "It divides by one less than the number of rows.",
            lambda x, y: x.sum() / (len(x) - 1),
        ),
        (
            "Wrong denominator",
            "It divides by the number of positives.",
            lambda x, y: x.sum() / y.sum(),
        ),
        ("Positives only", "It averages over the positives alone.", lambda x, y: x[y == 1].mean()),
        ("Negatives left out", "It gives the negatives no penalty.", lambda x, y: (x * y).mean()),
        (
            "Positives left out",
            "It gives the positives no penalty.",
            lambda x, y: (x * (1 - y)).mean(),
        ),
        (
            "Classes averaged apart",
            "It takes a mean for each class, and adds the two.",
            lambda x, y: x[y == 1].mean() + x[y == 0].mean(),
        ),
        (
            "Classes averaged apart",
            "It takes a mean for each class, and averages the two.",
            lambda x, y: (x[y == 1].mean() + x[y == 0].mean()) / 2,
        ),
    ]
]
OTHER_CLASS = Departure(
    "Wrong class's probability",
    "It treats each probability as that of class 0.",
    prepare=lambda p: 1 - p,
)


def dot(
    y_true: Array,
    probabilities: Array,
    low: float,
    high: float,
    *,
    above: Callable[..., Any] = np.greater_equal,
    below: Callable[..., Any] = np.less,
    said: Callable[..., Any] = lambda p, inside, low, high: p[inside].mean(),
    happened: Callable[..., Any] = lambda y, p, inside: y[inside].mean(),
) -> tuple[float, float]:
    inside = above(probabilities, low) & below(probabilities, high)
    return said(probabilities, inside, low, high), happened(y_true, probabilities, inside)


def always(probabilities: Array, edge: float) -> Array:
    return np.ones(len(probabilities), dtype=bool)


@cache
def mass_model(fit_on: str | None, method: str, frozen: bool) -> Any:
    train = masses()[PARTS["train"]]
    model = GaussianNB().fit(train[FEATURES].to_numpy(), train.malignant)
    if not fit_on:
        return model
    rows = masses()[PARTS[fit_on]]
    mended = CalibratedClassifierCV(FrozenEstimator(model) if frozen else model, method=method)
    return mended.fit(rows[FEATURES].to_numpy(), rows.malignant)


@cache
def mass_forecasts(model: Any, part: str) -> tuple[Array, Array]:
    rows = masses()[PARTS[part]]
    return rows.malignant.to_numpy(), model.predict_proba(rows[FEATURES].to_numpy())[:, 1]


@cache
def before_and_after(
    *,
    fit_on: str | None = "validation",
    method: str = "isotonic",  # the sigmoid's result differs between scikit-learn's versions
    frozen: bool = True,
    judge_on: str = "test",
    before_on: str | None = None,
    metric: Callable[..., float] = metrics.brier_score_loss,
    prepare: Callable[[Array], Array] = np.asarray,
) -> tuple[float, ...]:
    before = mass_forecasts(mass_model(None, "isotonic", True), before_on or judge_on)
    after = mass_forecasts(mass_model(fit_on, method, frozen), judge_on)
    return tuple(
        metric(y_true, prepare(probabilities)) for y_true, probabilities in (before, after)
    )


EXERCISES = [
    Value(
        "hiding_threshold",
        "A threshold from the costs",
        oracle=lambda: 7 / (7 + 1),
        mistakes=[
            Mistake(
                "Costs exchanged",
                "That is the threshold if a missed spam were the dearer error. Here, which is?",
                lambda: 1 / 8,
            ),
            Mistake("Ratio of the costs", "That is one cost divided by the other.", lambda: 1 / 7),
            Mistake("Ratio of the costs", "That is one cost divided by the other.", lambda: 7),
            Mistake(
                "Wrong denominator",
                "That is 1 − 1/7: it divides by one cost, not by both.",
                lambda: 6 / 7,
            ),
            Mistake(
                "Default threshold", "0.5 is right only when the errors cost the same.", lambda: 0.5
            ),
            Mistake(
                "The lesson's costs", "That is for the fraud lesson's 5 and 100.", lambda: 5 / 105
            ),
        ],
        question="At which probability do hiding and delivering have the same expected cost?",
        hints=[
            "Hiding a good message is the false positive. Call its cost 7, and a miss's cost 1.",
            "Hiding costs 7 × (1 − p) on average, and delivering costs 1 × p. Set them equal.",
        ],
    ),
    Function(
        "brier_score",
        "Brier score and log loss",
        oracle=lambda y_true, probabilities: metrics.brier_score_loss(y_true, probabilities),
        examples=[(OUTCOMES, FORECASTS)],
        generate=forecasts,
        mistakes=[
            *departures(
                brier,
                Departure(
                    "Distance not squared",
                    "It takes each distance without squaring it.",
                    penalty=lambda y, p: abs(p - y),
                ),
                Departure(
                    "Distance not squared",
                    "It takes `p - y` unsquared, so errors cancel.",
                    penalty=lambda y, p: p - y,
                ),
                Departure(
                    "Distance not squared",
                    "It takes `y - p` unsquared, so errors cancel.",
                    penalty=lambda y, p: y - p,
                ),
                Departure(
                    "Squared too late",
                    "It squares the mean of the differences, not each one.",
                    penalty=lambda y, p: np.full(len(y), np.mean(p - y) ** 2),
                ),
                Departure(
                    "Squared too late",
                    "It squares the mean distance, not each one.",
                    penalty=lambda y, p: np.full(len(y), np.mean(abs(p - y)) ** 2),
                ),
                Departure(
                    "Outcomes ignored",
                    "It measures each distance from 1, whatever happened.",
                    penalty=lambda y, p: (1 - p) ** 2,
                ),
                Departure(
                    "Labels for probabilities",
                    "It turns the probabilities into labels at 0.5 first.",
                    prepare=lambda p: 1.0 * (p >= 0.5),
                ),
                Departure(
                    "Labels for probabilities",
                    "It rounds the probabilities to 0 or 1 first.",
                    prepare=np.round,
                ),
                Departure(
                    "Root taken",
                    "It takes the square root of the mean.",
                    total=lambda x, y: np.sqrt(x.mean()),
                ),
                Departure(
                    "Squared too early",
                    "It subtracts the squares, and does not square the difference.",
                    penalty=lambda y, p: p**2 - y,
                ),
                OTHER_CLASS,
                *OTHER_TOTALS,
            ),
            near(
                "y_true, probabilities",
                "mean((probabilities - y_true) ** 2)",
                "mean((y_true - probabilities) ** 2)",
            ),
        ],
        traits=[Trait("a probability is exactly 0 or 1", lambda y, p: np.isin(p, [0, 1]).any())],
        question="How far is each probability from its outcome, and what is done with that?",
        hints=[
            "Each row gets a penalty, and the score is their mean.",
            "The penalty is the square of `probability - outcome`.",
        ],
    ),
    Function(
        "reliability_dot",
        "What a probability promises",
        oracle=lambda y_true, probabilities, low, high: dot(y_true, probabilities, low, high),
        examples=[
            (np.array([0, 1, 0, 0, 1, 1]), np.array([0.1, 0.2, 0.25, 0.3, 0.6, 0.9]), 0.2, 0.6)
        ],
        generate=with_bin,
        parts=("the mean probability", "the share of positives"),
        mistakes=departures(
            dot,
            Departure(
                "Lower edge left out",
                "It leaves out a probability equal to `low`.",
                above=np.greater,
            ),
            Departure(
                "Upper edge included",
                "It includes a probability equal to `high`.",
                below=np.less_equal,
            ),
            Departure("Edge ignored", "It includes the probabilities below `low`.", above=always),
            Departure("Edge ignored", "It includes the probabilities above `high`.", below=always),
            Departure(
                "Middle of the bin",
                "Its first number is the middle of the bin, not the mean of what is in it.",
                said=lambda p, inside, low, high: (low + high) / 2,
            ),
            Departure(
                "Median for mean",
                "Its first number is the median.",
                said=lambda p, inside, *_: np.median(p[inside]),
            ),
            Departure(
                "Sum for mean",
                "Its first number is a sum.",
                said=lambda p, inside, *_: p[inside].sum(),
            ),
            Departure(
                "Bin not applied",
                "Its first number is the mean of all the rows.",
                said=lambda p, *_: p.mean(),
            ),
            Departure(
                "Wrong denominator",
                "Its first number divides by all the rows.",
                said=lambda p, inside, *_: np.mean(p * inside),
            ),
            *(
                Departure(title, f"Its second number is {what}.", happened=happened)
                for title, what, happened in [
                    (
                        "Count instead of share",
                        "a count of positives",
                        lambda y, p, inside: y[inside].sum(),
                    ),
                    (
                        "Bin not applied",
                        "the share of positives in all the rows",
                        lambda y, p, inside: y.mean(),
                    ),
                    (
                        "Wrong denominator",
                        "divided by all the rows, not those in the bin",
                        lambda y, p, inside: np.mean(y * inside),
                    ),
                    (
                        "Wrong denominator",
                        "divided by all the positives",
                        lambda y, p, inside: y[inside].sum() / y.sum(),
                    ),
                    (
                        "Wrong class",
                        "the share of negatives",
                        lambda y, p, inside: 1 - y[inside].mean(),
                    ),
                    (
                        "Size for share",
                        "the share of the rows that are in the bin",
                        lambda y, p, inside: inside.mean(),
                    ),
                    (
                        "Predictions for outcomes",
                        "the share of the bin flagged at 0.5",
                        lambda y, p, inside: np.mean(p[inside] >= 0.5),
                    ),
                    (
                        "Accuracy for share",
                        "the bin's accuracy at 0.5",
                        lambda y, p, inside: np.mean(((p >= 0.5) == y)[inside]),
                    ),
                ]
            ),
        ),
        traits=[
            Trait("a probability equals `low`", lambda y, p, low, high: low in p),
            Trait("a probability equals `high`", lambda y, p, low, high: high in p),
        ],
        question="Which rows are in the bin, and what are the two means of those rows?",
        hints=[
            "First decide which rows are in the bin. Mind the two edges: they differ.",
            "`(probabilities >= low) & (probabilities < high)` picks the rows from both arrays.",
            "The mean of labels that are 0 or 1 is the share of positives.",
        ],
    ),
    Function(
        "mean_log_loss",
        "Brier score and log loss",
        oracle=lambda y_true, probabilities: metrics.log_loss(y_true, probabilities),
        examples=[(OUTCOMES, FORECASTS)],
        generate=lambda rng: forecasts(rng, lowest=0.01),
        mistakes=departures(
            log_loss,
            Departure(
                "Wrong logarithm",
                "It uses the logarithm to base 10, not the natural one.",
                log=np.log10,
            ),
            Departure(
                "Wrong logarithm",
                "It uses the logarithm to base 2, not the natural one.",
                log=np.log2,
            ),
            Departure(
                "Wrong logarithm",
                "It still uses base 10 for the positives.",
                penalty=lambda y, p, log: -np.where(y, np.log10(p), log(1 - p)),
            ),
            Departure(
                "Wrong logarithm",
                "It uses base 10 for the negatives.",
                penalty=lambda y, p, log: -np.where(y, log(p), np.log10(1 - p)),
            ),
            Departure(
                "Positives charged twice",
                "It charges `log(1 - p)` to every row, not only the negatives.",
                penalty=lambda y, p, log: -y * log(p) - log(1 - p),
            ),
            Departure(
                "Missing brackets",
                "It computes `1 - y * log(1 - p)` where `(1 - y) * log(1 - p)` belongs.",
                penalty=lambda y, p, log: -(y * log(p) + 1 - y * log(1 - p)),
            ),
            Departure("No logarithm", "It takes no logarithm.", log=np.asarray),
            Departure(
                "Outcomes ignored",
                "It takes the logarithm of `p` for every row, also where the outcome was 0.",
                penalty=lambda y, p, log: -log(p),
            ),
            Departure(
                "Outcomes ignored",
                "It takes the logarithm of `1 - p` for every row, also where the outcome was 1.",
                penalty=lambda y, p, log: -log(1 - p),
            ),
            Departure(
                "Misplaced brackets",
                "For a negative it takes `1 - log(p)`, not `log(1 - p)`.",
                penalty=lambda y, p, log: -np.where(y, log(p), 1 - log(p)),
            ),
            Departure(
                "Wrong sign",
                "The negatives' penalties have the wrong sign.",
                penalty=lambda y, p, log: surprise(y, p, log) * (2 * y - 1),
            ),
            Departure(
                "Wrong sign",
                "The positives' penalties have the wrong sign.",
                penalty=lambda y, p, log: surprise(y, p, log) * (1 - 2 * y),
            ),
            Departure(
                "Logarithm too late",
                "It takes the logarithm of the mean, not of each probability.",
                penalty=lambda y, p, log: np.full(len(y), -log(np.where(y, p, 1 - p).mean())),
            ),
            OTHER_CLASS,
            *OTHER_TOTALS,
        ),
        question="What probability did the model give to what happened, in each row?",
        hints=[
            "There are two bugs. What does the draft charge a negative that was given 0.99?",
            "For a negative, the probability given to the truth is `1 - p`. And check the "
            "logarithm.",
            "Take `np.log` of `np.where(y_true == 1, probabilities, 1 - probabilities)`.",
        ],
    ),
    Choice(
        "mass_diagnosis",
        "The reliability diagram",
        answer="b",
        options={
            "a": "Look at the two big bins, at the ends. Are they on the diagonal?",
            "b": "Where it says 0.01, about one mass in nine is malignant, and where it says 0.95, "
            "about four in five. The curve is flatter than the diagonal.",
            "c": "An underconfident curve is steeper than the diagonal: the outcomes are more "
            "extreme than the probabilities. Are they here?",
            "d": "Then every dot would lie below the diagonal. Where is the dot of the lowest bin?",
        },
        hints=[
            'Use `helpers.plot_reliability(labels, {"name": probabilities}, title="...")`.',
            "Trust the bins that hold many masses. Is the truth there more or less extreme than "
            "claimed?",
        ],
    ),
    Value(
        "mass_brier_scores",
        "Recalibrate",
        oracle=before_and_after,
        parts=("before", "after"),
        tolerance=1e-4,  # several wrong recipes end within 0.001 of each other
        mistakes=departures(
            before_and_after,
            Departure(
                "Recalibrated on test",
                "The mapping was fitted on the test masses, which then judge it.",
                fit_on="test",
            ),
            Departure(
                "Recalibrated on train",
                "The mapping was fitted on the masses that the model was trained on.",
                fit_on="train",
            ),
            Departure("Not recalibrated", "Both numbers are for the original model.", fit_on=None),
            Departure(
                "Another mapping",
                "The mapping is the sigmoid, not the isotonic one.",
                method="sigmoid",
            ),
            Departure(
                "Model not frozen",
                "The model was trained again: it was not wrapped in `FrozenEstimator`.",
                frozen=False,
            ),
            Departure(
                "Wrong split", "These are measured on the validation masses.", judge_on="validation"
            ),
            Departure(
                "Wrong split", "These are measured on the training masses.", judge_on="train"
            ),
            Departure(
                "Wrong split",
                "The first is measured on the validation masses.",
                before_on="validation",
            ),
            Departure("Another metric", "These are log losses.", metric=metrics.log_loss),
            Departure(
                "Labels for probabilities",
                "These are computed from `predict`, not from probabilities.",
                prepare=np.round,
            ),
            OTHER_CLASS,
        ),
        question="Which masses fit the mapping, and which judge it?",
        hints=[
            "Each of the three parts has one job: the model, the mapping, the verdict.",
            "Fit `CalibratedClassifierCV(FrozenEstimator(model), method='isotonic')` on the "
            "validation masses.",
            "Give `brier_score_loss` the test labels and each model's "
            "`predict_proba(test[features])[:, 1]`.",
        ],
    ),
    Choice(
        "needs_calibration",
        "A threshold from the costs",
        answer="d",
        options={
            "a": "The top 50 depend only on the order of the scores, which recalibrating keeps.",
            "b": "A search on validation finds the right cut on any scale.",
            "c": "Average precision sees only the order of the scores.",
            "d": "This does arithmetic with the scores as if they were true probabilities. With "
            "class weights they are far too high, and so is the estimate.",
        },
        hints=["Which answers would change if every score were replaced by its square root?"],
    ),
]
