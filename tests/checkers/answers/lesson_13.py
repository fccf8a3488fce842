import numpy as np
from scipy import optimize
from sklearn import metrics


def on_kept_rows(y_true, y_pred, confidence, threshold):
    kept = confidence >= threshold
    return kept.mean(), metrics.accuracy_score(y_true, y_pred, sample_weight=kept)


def in_a_loop(y_true, y_pred, confidence, threshold):
    rows = zip(y_true, y_pred, confidence, strict=True)
    right = [actual == said for actual, said, sure in rows if sure >= threshold]
    return len(right) / len(y_true), sum(right) / len(right)


def best_fitting_share(flagged, recall, fpr):
    return optimize.lsq_linear([[recall - fpr]], [flagged - fpr], (0, 1), method="bvls").x[0]


def kappa(chance=lambda a, b: a * b + (1 - a) * (1 - b), room=lambda chance: 1 - chance):
    def answer(first, second):
        by_chance = chance(first.mean(), second.mean())
        return (np.mean(first == second) - by_chance) / room(by_chance)

    return answer


def kappa_from_disagreement(first, second):
    return 1 - np.mean(first != second) / np.mean(first[:, None] != second)


def scores(weights):
    rows = {"y_true": [1, 0, 1, 0], "y_pred": [1, 1, 0, 0], "sample_weight": weights}
    return metrics.recall_score(**rows), metrics.precision_score(**rows)


REFERENCE = {
    "coverage_and_accuracy": on_kept_rows,
    "corrected_share": best_fitting_share,
    "cohen_kappa": metrics.cohen_kappa_score,
}

RIGHT = {
    "complaint_figures": [(0.9, 0.6), (225 / 250, scores([36, 18, 9 + 15, 162 + 10])[0])],
    "coverage_and_accuracy": [in_a_loop],
    "corrected_share": [
        lambda f, r, fpr: max(0, min(1, (f + (1 - fpr) - 1) / (r + (1 - fpr) - 1)))
    ],
    "cohen_kappa": [kappa(), kappa_from_disagreement],
    "flawless_scores": [(0.652, 0.9), scores([180, 20, 96, 4704])],
    "second_look": [(198, 4)],
}

WRONG = {
    "complaint_figures": [
        ((0.9, 0.8), "invalid-answers-dropped"),
        ((0.9, 0.667), "computes-precision"),
        ((0.1, 0.6), "share-without-a-label"),
        ((0.6, 0.9), "wrong-order"),
    ],
    "coverage_and_accuracy": [
        (lambda y, p, c, t: (np.mean(c >= t), p[c >= t].mean()), "another-metric", "flagged"),
        (lambda y, p, c, t: on_kept_rows(y, p, c, t + 1e-9), "threshold-left-out", "[0.5, 1"),
        (lambda y, p, c, t: (np.mean(c >= t), np.mean(y == p)), "accuracy-of-all-rows"),
        (lambda *args: on_kept_rows(*args)[::-1], "wrong-order"),
    ],
    "corrected_share": [
        (lambda f, r, fpr: f - fpr / r - fpr, "missing-brackets", "between 0 and 1, either"),
        (lambda f, r, fpr: (f - fpr) / (r - fpr), "not-kept-to-a-share"),
        (lambda f, r, fpr: max(0, (f - fpr) / (r - fpr)), "not-kept-to-a-share", "above 1"),
        (lambda f, r, fpr: np.clip((f - fpr) / r, 0, 1), "divides-by-recall-alone"),
        (lambda f, r, fpr: np.clip(f - fpr / (r - fpr), 0, 1), "missing-brackets"),
        (lambda f, r, fpr: min(0, max(1, (f - fpr) / (r - fpr))), "always-zero", "`min` and `max`"),
        (lambda f, r, fpr: (f - fpr) // (r - fpr), "always-zero", "`//`"),
    ],
    "cohen_kappa": [
        (
            kappa(chance=lambda a, b: a * b * (1 - a) * (1 - b)),
            "wrong-operator",
            "chance agreement",
        ),
        (kappa(chance=lambda a, b: a * b), "chance-of-one-class-only"),
        (kappa(room=lambda chance: 1), "not-scaled"),
        (kappa(lambda a, b: a * b, lambda chance: 1), "chance-of-one-class-only", "divided"),
        (metrics.cohen_kappa_score, "uses-scikit-learn"),
    ],
    "flawless_scores": [
        ((1, 1), "true-scores"),
        ((0.9, 0.98), "rates-for-counts"),
        ((0.98, 0.9), "rates-for-counts"),
        ((0.9, 0.652), "wrong-order"),
        (scores([180, 20, 100, 4700]), "rate-of-all-the-cases"),
    ],
    "second_look": [((197, 4), "invalid-answers-kept"), ((198, 31), "misses-of-all-rows")],
}
