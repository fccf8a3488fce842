from sklearn import metrics

from tests.skills.keys.lesson_03 import curve
from tests.skills.keys.shared import scored


def choose_then_report(validation, test, floor):
    precision, recall = curve(*validation, positives=1000)  # any total ranks the recalls alike
    chosen = (recall * (precision >= floor / 100)).argmax()
    return curve(*test, positives=1000)[0][chosen]


def count_from_report(negative, positive):
    """By way of the positive row. The counts must then give the whole report back."""
    precision, recall, _, positives = positive
    tp = round(recall * positives)
    fp = round(tp / precision) - tp
    four = tp, fp, positives - tp, negative[3] - fp
    report = zip(*scored(metrics.precision_recall_fscore_support, *four, average=None), strict=True)
    assert [[round(float(x), 3) for x in row] for row in report] == [negative, positive]
    return fp


def flags_in_a_year(positives, negatives, false_alarms, missed, volume):
    four = positives - missed, false_alarms, missed, negatives - false_alarms
    return volume * scored(metrics.confusion_matrix, *four, normalize="all")[:, 1].sum()
