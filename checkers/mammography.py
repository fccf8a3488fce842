"""The real data to which several lessons' exercises apply what they teach."""

from functools import cache

from sklearn.metrics import confusion_matrix

from checkers.mistakes import Args
from helpers import load_mammography

masses = cache(load_mammography)


@cache
def rule_counts(rule: str) -> Args:
    """TP, FP, FN and TN of a rule for whom to biopsy, such as "birads >= 4"."""
    tn, fp, fn, tp = confusion_matrix(masses().malignant, masses().eval(rule)).flat
    return tp, fp, fn, tn
