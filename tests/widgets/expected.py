"""What each widget should show, according to scikit-learn and SciPy.

A check takes what is `shown` (each keyed text and each control's reading, by name) and the
arguments that the widget was called with. The browser tests use the same checks.
"""

import numpy as np
import pytest
from scipy.stats import norm
from sklearn import metrics, model_selection

CELLS = ("TN", "FP", "FN", "TP")
# The four cells as four rows, to be weighted by their counts.
ACTUAL, PREDICTED = [0, 0, 1, 1], [0, 1, 0, 1]


def number(text):
    return float(text.replace(",", "").replace("−", "-").replace("undefined", "nan"))


def assert_reads(text, value):
    """The text is the value, at the text's own rounding. NaN reads "undefined"."""
    decimals = len(text.partition(".")[2])
    assert number(text) == pytest.approx(value, abs=0.5001 * 10**-decimals, nan_ok=True)


def threshold_in(shown):
    return float(shown["rule"].partition("≥")[2])


def counts_in(shown):
    return [int(number(shown[cell])) for cell in CELLS]


def check_counts(shown, actual, flagged, weights=None):
    matrix = metrics.confusion_matrix(actual, flagged, sample_weight=weights)
    assert counts_in(shown) == matrix.ravel().tolist()


def check_three_metrics(shown):
    *values, _ = metrics.precision_recall_fscore_support(
        ACTUAL, PREDICTED, sample_weight=counts_in(shown), average="binary", zero_division=np.nan
    )
    for name, value in zip(("Precision", "Recall", "F1"), values, strict=True):
        assert_reads(shown[name], value)


def threshold_explorer(shown, y_true, scores, *, examples=None, **_):
    actual, scores = np.asarray(y_true) == 1, np.asarray(scores)
    flagged = scores >= threshold_in(shown)
    check_counts(shown, actual, flagged)
    check_three_metrics(shown)
    if examples is not None:
        texts = np.asarray(examples, dtype=object)
        allowed = np.array([isinstance(text, str) for text in texts])
        for side, rows, sign in (("above", flagged, 1), ("below", ~flagged, -1)):
            nearest = np.sort(sign * scores[rows & allowed])[:2]
            assert sum(key.startswith(side) for key in shown) == len(nearest)
            for index, score in enumerate(nearest):
                start = letters(shown[f"{side} {index}"])
                assert any(
                    letters(t).startswith(start) for t in texts[allowed & (sign * scores == score)]
                )


def letters(text):
    return "".join(filter(str.isalnum, text))


def counts_explorer(shown, *_, **__):
    tn, fp, fn, tp = weights = counts_in(shown)
    check_three_metrics(shown)
    rows = {"y_true": ACTUAL, "y_pred": PREDICTED, "sample_weight": weights}
    specificity = metrics.recall_score(**rows, pos_label=0, zero_division=np.nan)
    expected = {
        "Accuracy": metrics.accuracy_score(**rows),
        "F2": metrics.fbeta_score(**rows, beta=2, zero_division=np.nan),
        "F0.5": metrics.fbeta_score(**rows, beta=0.5, zero_division=np.nan),
        "Specificity": specificity,
        "FPR": 1 - specificity,
        "NPV": metrics.precision_score(**rows, pos_label=0, zero_division=np.nan),
        # scikit-learn puts a number in place of 0/0 for these two.
        "Balanced accuracy": (
            metrics.balanced_accuracy_score(**rows) if tp + fn and tn + fp else np.nan
        ),
        "MCC": (
            metrics.matthews_corrcoef(**rows) if min(tp + fn, tn + fp, tp + fp, tn + fn) else np.nan
        ),
    }
    for name, value in expected.items():
        assert_reads(shown[name], value)


def prevalence_explorer(shown, y_true, scores, *, threshold=0.5, **_):
    actual, label = np.asarray(y_true) == 1, shown["Prevalence"]
    own = actual.mean()
    prevalence = own if label == f"{100 * own:.3g}%" else float(label.rstrip("%")) / 100
    weighted = {"sample_weight": np.where(actual, prevalence / own, (1 - prevalence) / (1 - own))}
    flagged = np.asarray(scores) >= threshold
    tn, fp, fn, tp = metrics.confusion_matrix(actual, flagged, **weighted).ravel()
    expected = {
        "AUC": metrics.roc_auc_score(actual, scores, **weighted),
        "AP": metrics.average_precision_score(actual, scores, **weighted),
        "Precision": metrics.precision_score(actual, flagged, zero_division=np.nan, **weighted),
        "False alarms per catch": fp / tp if tp else np.nan,
        "Recall": tp / (tp + fn),
        "False positive rate": fp / (fp + tn),
    }
    for name, value in expected.items():
        assert_reads(shown[name], value)


def class_explorer(shown, matrix, labels):
    chosen = [str(label) for label in labels].index(shown["Positive class"])
    actual, predicted = np.indices(np.shape(matrix)).reshape(2, -1)
    check_counts(shown, actual == chosen, predicted == chosen, np.ravel(matrix))
    check_three_metrics(shown)


def cost_explorer(shown, y_true, scores, *, amounts=None, **_):
    actual, scores = np.asarray(y_true) == 1, np.asarray(scores)
    by_amount = shown.get("A miss costs") == "its amount"
    miss = np.asarray(amounts) if by_amount else number(shown["Cost of a miss"])
    price = np.where(actual, miss, number(shown["Cost of a false alarm"]))
    _, fps, fns, _, _ = metrics.confusion_matrix_at_thresholds(actual, scores, sample_weight=price)
    nothing = price[actual].sum()
    flagged = scores >= threshold_in(shown)
    check_counts(shown, actual, flagged)
    expected = {
        "False alarms": price[flagged & ~actual].sum(),
        "Misses": price[~flagged & actual].sum(),
        "Total cost": min(nothing, (fps + fns).min()),
        "Flagging nothing": nothing,
    }
    for name, value in expected.items():
        assert number(shown[name]) == pytest.approx(value, abs=0.00501)
    assert expected["False alarms"] + expected["Misses"] == pytest.approx(
        expected["Total cost"], abs=1e-6
    )


def sample_size_explorer(shown):
    caught, n = map(number, shown["Caught"].split(" of "))
    assert n == number(shown["Number of positives"])
    assert abs(caught - n * number(shown["Measured recall"])) <= 0.5 + 1e-9
    assert_reads(shown["Recall"], caught / n)
    # The widget asks SciPy, so this solves Wilson's equation: (k/n − p)² = z² p (1 − p) / n.
    ratio = norm.ppf(0.975) ** 2 / n
    low, high = sorted(np.roots([1 + ratio, -2 * caught / n - ratio, (caught / n) ** 2]))
    for text, end in zip(shown["95% Wilson interval"].split(" to "), (low, high), strict=True):
        assert_reads(text, end)
    assert_reads(shown["Width"], high - low)


def split_explorer(shown, groups):
    first_seen = [list(groups).index(group) for group in groups]
    rounds = {
        "at random": model_selection.KFold(5, shuffle=True, random_state=0).split(first_seen),
        "by group": model_selection.GroupKFold(5, shuffle=True, random_state=0).split(
            first_seen, groups=first_seen
        ),
        "by time": model_selection.TimeSeriesSplit(5).split(first_seen),
    }
    train, held_out = list(rounds[shown["Split"]])[int(shown["Round"][0]) - 1]
    related = sum(any(first_seen[row] == first_seen[other] for other in train) for row in held_out)
    older = sum(any(row < other for other in train) for row in held_out)
    assert shown["Have a relative in training"] == f"{related} of {len(held_out)}"
    assert shown["Are older than a training row"] == f"{older} of {len(held_out)}"


def fairness_explorer(shown, tables, **_):
    rates = {}
    for key, (name, table) in zip(("first", "second"), tables.items(), strict=True):
        actual, column = np.indices(np.shape(table)).reshape(2, -1)
        flagged, weights = column + 1 >= number(shown[name].lstrip("≥")), np.ravel(table)
        check_counts({c: shown[f"{key} {c}"][3:] for c in CELLS}, actual, flagged, weights)
        precision, recall, *_ = metrics.precision_recall_fscore_support(
            actual, flagged, sample_weight=weights, average=None, zero_division=np.nan
        )
        rates[key] = {
            "False positive rate": 1 - recall[0],
            "Miss rate": 1 - recall[1],
            "Precision": precision[1],
            "Flag rate": np.average(flagged, weights=weights),
        }
        for rate, value in rates[key].items():
            assert_reads(shown[f"{key} {rate}"].replace("0/0", "undefined"), value)
    for rate, value in rates["first"].items():
        assert_reads(shown[f"{rate} gap"].removeprefix("gap "), abs(value - rates["second"][rate]))


def noise_explorer(shown, **_):
    noise, share = (
        number(shown[name][:-1]) / 100 for name in ("Labels flipped", "True prevalence")
    )
    # The filter is perfect, so what it predicts is the truth.
    weights = [
        (share if truth else 1 - share) * (1 - noise if label == truth else noise)
        for label, truth in zip(ACTUAL, PREDICTED, strict=True)
    ]
    for name in ("recall", "precision", "accuracy"):
        score = getattr(metrics, f"{name}_score")
        assert_reads(shown[f"Measured {name}"], score(ACTUAL, PREDICTED, sample_weight=weights))
