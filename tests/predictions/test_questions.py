"""A table is read rightly or refused, and a question's calls do what they say."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import accuracy_score, roc_auc_score

import helpers
from helpers.evaluation.reader.tables import TableError

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
ACTUAL = (rng.random(200) < 0.4).astype(int)
SCORES = expit(3 * ACTUAL - 1.5 + 1.5 * rng.normal(size=200))
FLAGGED = (SCORES >= 0.5).astype(int)
FEATURES = [
    *("CreditScore", "score", "risk", "risk_score", "rain_probability", "p", "margin", "output"),
    *("IsMember", "is_fraud", "class", "label", "target", "y", "outcome", "gold", "expected"),
    *("income_class", "predicted_rain", "actual_price", "real", "age", "reference"),
]


def ask(df, function=helpers.load_predictions, **options):
    """The error's text, and the result of pasting each of its calls."""
    with pytest.raises(TableError) as error:
        function(df, **options)
    calls = [line for line in str(error.value).splitlines() if line.startswith("    helpers.")]
    return str(error.value), [eval(call, {"helpers": helpers, "df": df}) for call in calls]


def misleading_table(rng):
    table = {rng.choice(["actual"] * 4 + ["y_true", "label", "target", "Churn", "is_spam"]): ACTUAL}
    outputs = rng.integers(1, 4)
    if outputs & 1:
        table[rng.choice(["predicted", "y_pred", "forest_pred", "forest_label", "Label"])] = FLAGGED
    if outputs & 2:
        table[rng.choice(["probability", "score", "forest_prob", "p_1", "xgb"])] = SCORES
    for name in rng.choice(FEATURES, rng.integers(1, 3)):
        lean = rng.choice([-1, 0, 1]) * ACTUAL + rng.normal(size=200)
        kinds = [lean > 0, (lean > 0) * 1, expit(lean), 0.5 + expit(lean) / 2, lean, lean // 0.01]
        table.setdefault(name, kinds[rng.integers(len(kinds))])
    return pd.DataFrame(table).sample(frac=1, axis="columns", random_state=rng)


def test_misleading_features_never_cause_a_misreading():
    rng, loaded = np.random.default_rng(1), 0
    for _ in range(120):
        table = misleading_table(rng)
        try:
            p = helpers.load_predictions(table)
        except TableError:
            continue
        loaded += 1
        assert np.array_equal(p.y_true == p.positive, ACTUAL), p
        assert p.y_pred is None or np.array_equal(p.y_pred == p.positive, FLAGGED), p
        assert p.scores is None or np.array_equal(p.scores, SCORES), p
    assert loaded > 10


def test_it_asks_once_for_everything():
    words = np.array(["stays", "goes"])
    table = pd.DataFrame({"IsMember": np.arange(200) % 2, "Left": words[ACTUAL]})
    table = table.assign(Label=words[FLAGGED], probability=np.append(SCORES[:-1], np.nan))
    text, results = ask(table)
    assert "true labels. Likeliest first: 'Left'" in text
    assert all(f"{name}=" in text for name in ("truth", "predicted", "positive", "drop_missing"))
    p = next(p for p in results if p.positive == "goes")
    assert np.array_equal(p.y_pred == "goes", FLAGGED[:-1])
    assert np.array_equal(p.scores, SCORES[:-1])


def test_a_label_that_follows_from_the_score_is_not_the_truth():
    assert "true labels" in ask(pd.DataFrame({"label": FLAGGED, "probability": SCORES}))[0]
    _, (p,) = ask(pd.DataFrame({"Label": FLAGGED, "Churn": ACTUAL, "Score_1": SCORES}))
    assert (p.columns.truth, p.columns.predicted) == ("Churn", "Label")


def test_a_pipelines_score_is_its_confidence():
    table = {"true_label": ACTUAL, "label": FLAGGED, "score": np.maximum(SCORES, 1 - SCORES)}
    _, (p,) = ask(pd.DataFrame(table))
    assert p.scores == pytest.approx(SCORES)


def test_both_codings_are_offered_with_their_accuracies():
    text, results = ask(pd.DataFrame({"actual": ACTUAL, "prediction": 1 - 2 * FLAGGED}))
    right = accuracy_score(ACTUAL, FLAGGED)
    assert [accuracy_score(ACTUAL, p.y_pred) for p in results] == pytest.approx([1 - right, right])
    assert f"accuracy {right:.3f}" in text and f"accuracy {1 - right:.3f}" in text


def test_evaluate_offers_to_compare_and_turns_only_one_model_round():
    table = pd.DataFrame({"actual": ACTUAL, "a_prob": SCORES, "b_prob": 1 - SCORES**2})
    _, (r, *_) = ask(table.assign(part=["validation", "test"] * 100), helpers.evaluate)
    expected = roc_auc_score(ACTUAL[1::2], SCORES[1::2])
    assert r.metrics.value[:, "auc"].tolist() == pytest.approx([expected] * 2)


def two_models():
    other = expit(3 * ACTUAL - 1.5 + 1.5 * np.random.default_rng(2).normal(size=200))
    table = {"actual": ACTUAL, "rf_prob": SCORES, "rf_pred": FLAGGED, "svm_prob": other}
    table |= {"svm_pred": (other >= 0.5) * 1, "part": ["validation", "test"] * 100}
    return pd.DataFrame(table)


def test_one_models_labels_are_not_paired_with_anothers_scores():
    table, lists = two_models(), {"predicted": ["svm_pred", "rf_pred"]}
    _, (r,) = ask(table, helpers.evaluate, score=["rf_prob", "svm_prob"], **lists)
    expected = accuracy_score(ACTUAL[1::2], FLAGGED[1::2])
    assert r.metrics.value["rf_prob", "accuracy"] == pytest.approx(expected)
    text, (*_, r) = ask(table, helpers.evaluate, predicted="rf_pred", score="svm_prob")
    assert "two models'" in text and "The counts come from 'rf_pred'" in r.text


def test_the_class_that_the_scores_point_to_comes_first():
    table = two_models().assign(actual=np.array(["home", "readmitted"])[ACTUAL])
    _, reports = ask(table, helpers.evaluate, score=["rf_prob", "svm_prob"])
    assert ["cases of 'readmitted'" in r.text for r in reports] == [True, False]


def many_classes(lead):
    rng, names = np.random.default_rng(0), np.array(["cat", "dog", "owl"])
    kind = rng.integers(3, size=200)
    table = pd.DataFrame({"actual": names[kind]})
    for model in ("rf", "lr"):
        chances = softmax(lead * np.eye(3)[kind] + rng.normal(size=(200, 3)), axis=1)
        table[f"{model}_pred"] = names[chances.argmax(axis=1)]
        table[[f"{model}_prob_{name}" for name in names]] = chances
    return table, list(table.filter(like="rf_prob")), list(table.filter(like="lr_prob"))


def test_each_model_of_many_classes_gets_its_own_probabilities():
    table, _, own = many_classes(3.2)
    for options in ({}, {"score": own}, {"predicted": ["rf_pred", "lr_pred"]}):
        r = helpers.evaluate(table, **{"predicted": "lr_pred"} | options)
        assert np.array_equal(r._findings.models[-1].read.class_scores, table[own])
    assert "two models'" in ask(table, helpers.evaluate, predicted="rf_pred", score=own)[0]


def test_models_of_many_classes_are_compared_by_their_probabilities_alone():
    table, rf, lr = many_classes(1)
    table["part"] = ["validation", "test"] * 100
    expected = [accuracy_score(table.actual[1::2], table[n][1::2]) for n in ("rf_pred", "lr_pred")]
    _, [asked] = ask(table.drop(columns=["rf_pred", "lr_pred"]), helpers.evaluate)
    one_labelled = helpers.evaluate(table, predicted="rf_pred", score=[*lr, *rf])
    for r, names in [(asked, ["rf", "lr"]), (one_labelled, ["rf_pred", "lr"])]:
        assert [r.metrics.value[name, "accuracy"] for name in names] == pytest.approx(expected)


def test_another_models_labels_are_told_from_headers_in_the_wrong_order():
    table, rf, lr = many_classes(1)
    text, reports = ask(table, helpers.evaluate, predicted="rf_pred", score=lr)
    assert "two models'" in text and "order" not in text
    expected = [accuracy_score(table.actual, table[name]) for name in ("lr_pred", "rf_pred")]
    found = [r.metrics.value[r.model, "accuracy"] for r in reports]
    assert found == pytest.approx(expected)
    table[rf] = table[rf[::-1]].to_numpy()
    assert "wrong order" in ask(table, helpers.evaluate, predicted="rf_pred", score=rf)[0]


@pytest.mark.parametrize("name", ["p.csv.gz", "p.parquet", "p.jsonl", "p.jsonl.gz"])
def test_other_kinds_of_file(tmp_path, name):
    table, path = pd.DataFrame({"actual": ACTUAL, "probability": SCORES}), tmp_path / name
    if "json" in name:
        table.assign(tags=[["a"]] * 200).to_json(path, orient="records", lines=True)
    else:
        table.to_parquet(path) if "parquet" in name else table.to_csv(path)
    p = helpers.load_predictions(path)
    assert np.array_equal(p.y_true, ACTUAL) and p.scores == pytest.approx(SCORES, abs=1e-9)
    path.write_bytes(b"not a table")
    with pytest.raises(TableError, match=r"damaged|one JSON object"):
        helpers.load_predictions(path)


def test_a_missing_library_is_named(tmp_path, monkeypatch):
    def lacks_an_engine(path):
        raise ImportError

    monkeypatch.setattr(pd, "read_parquet", lacks_an_engine)
    (tmp_path / "p.parquet").touch()
    with pytest.raises(TableError, match="pip install pyarrow"):
        helpers.load_predictions(tmp_path / "p.parquet")


@pytest.mark.parametrize("dtype", ["Int64", "category", "boolean", "string"])
def test_a_dataframe_is_read_and_left_as_it_was(dtype):
    table = pd.DataFrame({"actual": ACTUAL, "pred": FLAGGED}, index=[7] * 200).astype(dtype)
    table.iloc[0, 0] = None
    before = table.copy()
    p = helpers.load_predictions(table, drop_missing=True)
    assert np.array_equal(p.y_pred == p.positive, FLAGGED[1:])
    assert table.equals(before)
