"""Lesson 10's own cells, run on other people's predictions and held to scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import datasets, metrics
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from benchmarks.predictions import run_lesson
from helpers import example_predictions

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def run(tmp_path):
    def save_and_run(table, **options):
        pd.DataFrame(table).to_csv(tmp_path / "mine.csv", index=False)
        return run_lesson(tmp_path / "mine.csv", **{"bootstrap": False} | options)

    return save_and_run


@pytest.fixture(scope="module")
def tumours():
    """A support vector machine's margins."""
    features, is_benign = datasets.load_breast_cancer(return_X_y=True)
    actual = np.where(is_benign, "benign", "malignant")
    model = make_pipeline(StandardScaler(), LinearSVC())
    margin = cross_val_predict(model, features, actual, method="decision_function")
    predicted = np.where(margin >= 0, "malignant", "benign")
    size = np.where(features[:, 0] > 14, "large", "small")
    return pd.DataFrame({"size": size, "actual": actual, "pred": predicted, "margin": margin})


@pytest.fixture(scope="module")
def wines():
    """Naive Bayes on three classes, saved as the lesson advises."""
    features, grower = datasets.load_wine(return_X_y=True)
    chances = cross_val_predict(GaussianNB(), features[:, :3], grower, method="predict_proba")
    names = np.array(["$a^", "b$ <i>", "ç"])
    table = pd.DataFrame({"actual": names[grower], "predicted": names[chances.argmax(axis=1)]})
    table[[f"prob_{name}" for name in names]] = chances
    return table


def test_what_the_prose_says_of_the_example():
    found = run_lesson(example_predictions(), bootstrap=False)
    fpr, recall, _ = metrics.roc_curve(found["actual"], found["p"].scores, drop_intermediate=False)
    assert fpr[recall >= 0.95][0] == pytest.approx(0.5, abs=0.03)
    worst = found["p"].table.loc[found["worst"]]
    assert worst.age_group.tolist() == ["65 and over"] * 4 + ["18 to 49"] * 4
    assert set(worst.mass_margin[:4]) == {"spiculated", "ill-defined"}
    assert set(worst.mass_margin[4:]) == {"circumscribed"}


@pytest.mark.parametrize("without", [[], ["margin"], ["pred"], ["size"]], ids=str)
def test_two_classes(run, tumours, without):
    found = run(tumours.drop(columns=without))
    assert np.array_equal(found["matrix"], metrics.confusion_matrix(tumours.actual, tumours.pred))
    recall = metrics.recall_score(tumours.actual, tumours.pred, pos_label="malignant")
    assert f"recall       {recall:.3f} (" in found["printed"]
    assert ("No curves" in found["printed"]) == (without == ["margin"])
    assert ("No groups" in found["printed"]) == (without == ["size"])
    worst = tumours.iloc[np.array(found["worst"]) - 2]
    assert len(worst) == 8 and (worst.actual != worst.pred).all()
    if not without:
        assert worst.margin.iloc[0] == tumours.margin[tumours.actual == "benign"].max()
        small = tumours[tumours["size"] == "small"]
        recall = metrics.recall_score(small.actual, small.pred, pos_label="malignant")
        assert found["by_group"]["small"]["recall"].startswith(f"{recall:.3f}")


def test_a_positive_label_that_sorts_first(run, tumours):
    found = run(tumours.replace({"malignant": "fraud", "benign": "ok"}), bootstrap=True)
    assert found["names"] == ["ok", "fraud"]
    is_positive = tumours.actual == "malignant"
    assert f"AUC {metrics.roc_auc_score(is_positive, tumours.margin):.3f} (" in found["printed"]
    assert f"F1 {metrics.f1_score(is_positive, tumours.margin >= 0):.3f} (" in found["printed"]


@pytest.mark.parametrize("columns", ["all", "actual|prob", "actual|predicted"])
def test_three_classes(run, wines, columns):
    found = run(wines if columns == "all" else wines.filter(regex=columns), bootstrap=True)
    pair = wines.actual, wines.predicted
    assert np.array_equal(found["matrix"], metrics.confusion_matrix(*pair))
    assert found["by_class"].F1.tolist() == metrics.f1_score(*pair, average=None).round(3).tolist()
    assert f"Macro F1 {metrics.f1_score(*pair, average='macro'):.3f} (" in found["printed"]
    assert f"weighted F1 {metrics.f1_score(*pair, average='weighted'):.3f}" in found["printed"]
    if columns != "actual|predicted":
        expected = metrics.roc_auc_score(wines.actual == "ç", wines["prob_ç"])
        assert found["areas"]["ç"][0] == pytest.approx(expected)


def test_many_classes(run):
    rng = np.random.default_rng(0)
    actual = rng.integers(200, size=3000)
    predicted = np.where(rng.random(3000) < 0.7, actual, rng.integers(210, size=3000))
    confidence = rng.uniform(0.1, 1, size=3000)
    found = run({"y_true": actual, "y_pred": predicted, "confidence": confidence})
    assert np.array_equal(found["matrix"], metrics.confusion_matrix(actual, predicted))
    assert confidence[found["worst"][0] - 2] == confidence[actual != predicted].max()


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ({"y": [0, 0, 1], "pred": [0, 0, 0], "score": [0.1, 0.2, 0.3]}, "precision    undefined"),
        ({"y": [0, 0, 0], "pred": [0, 0, 0], "score": [0.1, 0.2, 0.3]}, "recall       undefined"),
        ({"y": [False, True, True], "pred": [False, True, True]}, "accuracy     1.000"),
        ({"y": [0, 1, 1], "score": [310, 720, 650], "g": ["a", None, "b"]}, "score >= 650"),
    ],
    ids=["nothing flagged", "no positives", "no errors", "points and a blank group"],
)
def test_odd_little_files(run, table, expected):
    assert expected in run(table, bootstrap=True)["printed"]


def test_the_bootstrap_agrees_with_wilson_and_shows_progress(run, capsys):
    right = np.arange(6000) % 10 < 8
    actual = np.arange(6000) % 3 == 0
    found = run({"y": actual, "pred": actual == right}, bootstrap=True)
    assert "F1: " in found["printed"] and "/500" in found["printed"]
    text = found["bootstrap"]("", lambda a, b: np.mean(a == b), found["predicted"])
    low, high = text.strip(")").split("(")[1].split(" to ")
    wilson = binomtest(4800, 6000).proportion_ci(method="wilson")
    assert (float(low), float(high)) == pytest.approx(tuple(wilson), abs=0.002)
    assert not capsys.readouterr().err
