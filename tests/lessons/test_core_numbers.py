"""Lessons 01 to 05 print the published numbers, and make points that hold on other splits."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from course.authoring.refresh import printed
from tests.lessons.stored import LESSONS, cells

PUBLISHED = {
    "02": [  # the running example
        "accuracy 0.940",
        "precision 0.750",
        "recall 0.600",
        "specificity 0.978",
        "F0.5: 0.714 F1: 0.667 F2: 0.625",
        "balanced accuracy 0.789",
        "MCC 0.639",
    ],
    "03": ["at 0.70 we add ham : precision 2/3 = 0.667", "at 0.54 we add spam: precision 5/6"],
    "04": [  # Fawcett (2006); Saito and Rehmsmeier (2015)
        "makes 68 of the 100 squares",
        "share of pairs 0.68 roc_auc_score 0.68",
        "their mean 0.736 average_precision_score 0.736",
        "model A AUC 0.80 AP 0.23 model B AUC 0.80 AP 0.51",
    ],
    "05": [  # the running example's report
        "ham 0.96 0.98 0.97 90 spam 0.75 0.60 0.67 10",
        "macro avg 0.85 0.79 0.82 100 weighted avg 0.94 0.94 0.94 100",
    ],
}


@pytest.mark.parametrize("lesson", PUBLISHED)
def test_the_lesson_prints_the_published_numbers(lesson):
    text = " ".join(" ".join(map(printed, cells(LESSONS[int(lesson)]))).split())
    assert [line for line in PUBLISHED[lesson] if line not in text] == []


@pytest.mark.parametrize("lesson", [3, 4])
def test_the_toy_list_is_fawcetts(lesson):
    names = {"np": np}
    exec(next(c.source for c in cells(LESSONS[lesson]) if "spam_scores =" in c.source), names)
    labels, scores = names["toy_labels"], names["toy_scores"]
    assert "".join(map(str, labels)) == "11011100101010001010"
    assert metrics.average_precision_score(labels, scores) == pytest.approx(0.735748, abs=1e-6)
    precision, recall, _ = metrics.precision_recall_curve(labels, scores)
    assert metrics.auc(recall, precision) == pytest.approx(0.719124, abs=1e-6)
    assert (labels[scores >= 0.34].sum(), np.sum(scores >= 0.34)) == (9, 17)


def test_chicco_and_jurmans_case_is_quoted_rightly():
    cases = np.repeat([1, 0, 1], [90, 9, 1]), np.repeat([1, 1, 0], [90, 9, 1])
    accuracy, f1 = metrics.accuracy_score(*cases), metrics.f1_score(*cases)
    mcc = f"{metrics.matthews_corrcoef(*cases):.2f}".replace("-", "−")
    quoted = f"Accuracy is {accuracy:.2f} and F1 is {f1:.2f}, but specificity is 0 and MCC is {mcc}"
    assert any(quoted in cell.source for cell in cells(LESSONS[2]))


@pytest.fixture(scope="module")
def other_splits():
    """For each filter, the labels and scores of the validation sets of 20 other 60/20/20 splits."""
    pool = pd.concat(map(helpers.load_spam, ["train", "validation", "test"]))
    found = {helpers.first_filter: [], helpers.tfidf_filter: []}
    for seed in range(20):
        train, held = train_test_split(
            pool, train_size=0.6, test_size=0.2, stratify=pool.is_spam, random_state=seed
        )
        for make, results in found.items():
            model = make().fit(train.text, train.is_spam)
            results.append((held.is_spam.to_numpy(), model.predict_proba(held.text)[:, 1]))
    return found


def test_the_first_filter_always_makes_both_errors_and_more_misses(other_splits):
    for labels, scores in other_splits[helpers.first_filter]:
        _, fp, fn, _ = metrics.confusion_matrix(labels, scores >= 0.5).ravel()
        assert 5 < fp < fn


@pytest.mark.parametrize(
    ("make", "auc", "aps"),
    [
        (helpers.first_filter, 0.94, [0.79, 0.50, 0.35]),
        (helpers.tfidf_filter, 0.99, [0.97, 0.88, 0.71]),
    ],
)
def test_ap_sinks_with_prevalence_while_auc_stays(other_splits, make, auc, aps):
    # The slack is how far one batch of 20 splits strays from another: a few ham messages decide
    # AP when spam is rare.
    for prevalence, ap, slack in zip([0.13, 0.01, 0.001], aps, [0.02, 0.07, 0.13], strict=True):
        areas = []
        for y, scores in other_splits[make]:
            weights = np.where(y, prevalence / y.mean(), (1 - prevalence) / (1 - y.mean()))
            scorers = metrics.roc_auc_score, metrics.average_precision_score
            areas.append([scorer(y, scores, sample_weight=weights) for scorer in scorers])
        assert np.median(areas, axis=0)[0] == pytest.approx(auc, abs=0.01)
        assert np.median(areas, axis=0)[1] == pytest.approx(ap, abs=slack)


@pytest.mark.parametrize("seed", range(1, 6))
def test_weighted_f1_hides_the_graphics_on_other_splits(seed):
    blocks = helpers.load_page_blocks()
    labels = blocks.pop("label")
    train, held, y_train, y = train_test_split(
        blocks, labels, test_size=0.4, stratify=labels, random_state=seed
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cg"))
    report = metrics.classification_report(
        y, model.fit(train, y_train).predict(held), output_dict=True
    )
    assert 0.95 <= report["weighted avg"]["f1-score"] <= 0.97
    assert 0.70 <= report["macro avg"]["f1-score"] <= 0.85
    assert report["graphic"]["recall"] < 0.55
