import numpy as np
from scipy import optimize, stats
from sklearn import metrics


def hidden_group_fpr(everyone, group):
    size, positives, caught, alarms = np.subtract(everyone, group)
    weights = [size - positives - alarms, alarms, positives - caught, caught]
    assert min(weights) > 0
    rows = {"y_true": [0, 0, 1, 1], "y_pred": [0, 1, 0, 1], "sample_weight": weights}
    return metrics.confusion_matrix(**rows, normalize="true")[0, 1]


def fpr_at_equal_precision(fpr, first, second):
    def precision(prevalence, fpr, recall=0.7):  # any recall gives the same answer
        return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)

    return optimize.brentq(lambda other: precision(second, other) - precision(first, fpr), 0, 1)


def luck_among_groups(groups, chance):
    return stats.binom.sf(0, groups, chance)


def kind_of_fairness(first, second):
    def rates(counts):
        weights = np.array(counts)
        flagged = [1, 1, 0, 0]
        precision, recall, *_ = metrics.precision_recall_fscore_support(
            [1, 0, 1, 0], flagged, sample_weight=weights, average=None
        )
        return {
            "Demographic parity": np.average(flagged, weights=weights),
            "Equalised odds": recall,
            "Predictive parity": precision[1],
        }

    x, y = rates(first), rates(second)
    (kind,) = [kind for kind in x if np.allclose(x[kind], y[kind])] or ["None of the three"]
    return kind
