"""`evaluate`, held to scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from helpers import evaluate
from tests.predictions import simulation

pytestmark = pytest.mark.filterwarnings("error")

TABLE = simulation.draw(np.random.default_rng(0), simulation.Setting(0, 1.5), 2400).round(2)
TABLE["part"] = ["validation", "test"] * 1200
VALIDATION, TEST = TABLE[::2], TABLE[1::2]
GOALS = ["recall >= 0.9", "precision >= 60%", "f1", {"fp": 1, "fn": 5}]
ONE = {"score": "first", "predicted": False}


def run(table=TABLE, **options):
    return evaluate(table, **{"score": ["second", "first"]} | options)


def test_every_figure_is_scikit_learns_on_the_test_rows():
    r = run()
    assert r.model == "first"
    for model in ("first", "second"):
        expected = simulation.by_scikit_learn(TEST.actual.to_numpy(), TEST[model].to_numpy())
        del expected["cost"]
        assert r.metrics.value[model].to_dict() == pytest.approx(expected)
    found = TEST["first"][TEST.actual] >= 0.5
    wilson = stats.binomtest(found.sum(), len(found)).proportion_ci(method="wilson")
    assert tuple(r.metrics.loc["first", "recall"])[1:] == pytest.approx(tuple(wilson))
    assert r.baselines.ap == pytest.approx(metrics.average_precision_score(TEST.actual, [0] * 1200))
    gap = r.metrics.value["first"] - r.metrics.value["second"]
    assert r.differences.value["second"].to_dict() == pytest.approx(gap.to_dict())


def test_merging_a_long_curves_steps_changes_no_figure_and_no_interval(monkeypatch):
    exact = run().metrics
    monkeypatch.setattr("helpers.evaluation.metrics.MOST_STEPS", 30)
    merged = run().metrics
    assert merged.value.equals(exact.value)
    assert merged.to_numpy() == pytest.approx(exact.to_numpy(), abs=0.005)


@pytest.mark.parametrize("goal", GOALS, ids=str)
def test_the_threshold_is_the_best_on_validation_and_ignores_test_labels(goal):
    r = run(goal=goal)
    precision, recall, cuts = metrics.precision_recall_curve(VALIDATION.actual, VALIDATION[r.model])
    precision, recall = precision[:-1], recall[:-1]
    cost = [
        np.sum((1 + 4 * VALIDATION.actual) * (VALIDATION.actual != (VALIDATION[r.model] >= cut)))
        for cut in cuts
    ]
    merit = [
        recall >= 0.9,
        recall * (precision >= 0.6),
        stats.hmean([precision, recall]),
        -np.array(cost),
    ][GOALS.index(goal)]
    assert r.threshold == cuts[merit == merit.max()].max()

    shuffled = TABLE.copy()
    shuffled.loc[TEST.index, "actual"] = np.random.default_rng(0).permutation(TEST.actual)
    again = run(shuffled, goal=goal)
    assert (again.model, again.threshold) == (r.model, r.threshold)
    assert not again.metrics.equals(r.metrics)


def test_it_splits_whole_units_itself_and_ignores_those_test_labels_too():
    table = TABLE.drop(columns="part").assign(patient=np.arange(2400) // 4)
    r = run(table, goal="f1", unit="patient")
    test = r._findings.rows
    assert "split at random" in r.text and set(test.patient.value_counts()) == {4}
    table.loc[test.index, "actual"] = np.random.default_rng(0).permutation(test.actual)
    again = run(table, goal="f1", unit="patient")
    assert (again.model, again.threshold) == (r.model, r.threshold)


def test_parts_are_pooled_only_on_request():
    table = pd.concat([TABLE, TEST.assign(part="Train", first=np.nan)])
    assert "On 1,200 test rows" in run(table, **ONE).text
    assert "Left out 1,200 training rows" in run(table, **ONE).text
    assert "On 2,400 test rows" in run(split=False, **ONE).text


def test_a_floor_that_is_just_met_has_lesson_09s_chance():
    scores = np.tile(np.append(np.linspace(0.4, 1, 100), np.linspace(0, 0.5, 100)), 2)
    table = {"actual": np.tile(np.repeat([1, 0], 100), 2), "probability": scores}
    table["split"] = np.repeat(["val", "test"], 200)
    text = evaluate(pd.DataFrame(table), goal="recall >= 0.9").text
    assert f"about {stats.binom.cdf(89, 100, 0.9):.0%} of the time" in text


def test_copies_of_a_row_add_nothing_when_they_are_one_unit():
    once = run(TEST, **ONE).metrics
    copies = run(pd.concat([TEST.assign(id=TEST.index)] * 4), unit="id", **ONE).metrics
    assert list(copies.high - copies.low) == pytest.approx(list(once.high - once.low), rel=0.1)


def test_it_says_what_the_rows_cannot_show():
    assert "cannot tell" in run(TABLE.assign(second=TABLE["first"])).text
    assert "'first' is better" in run(TABLE.assign(second=TABLE.second.to_numpy()[::-1])).text
    assert "too few" not in run().text
    assert "too few to rely" in run(TABLE[:400]).text
    text = run(TABLE.assign(site=np.arange(2400) // 240), unit="site").text
    assert "from 10 units, too few" in text and "10 units are in both" in text


@pytest.mark.parametrize("per_unit", [1, 4])
def test_intervals_cover_the_truth(per_unit):
    held = simulation.coverage(simulation.Setting(1200, 1.5, per_unit), 80, population=100_000)
    assert 0.93 <= held.mean() <= 0.97 and held.min() > 0.85


def test_a_nearly_perfect_ranking_in_few_units_is_not_taken_for_certain():
    held = simulation.coverage(simulation.Setting(1500, 3.5, 5), 100, population=300_000)
    assert held[["auc", "difference in auc"]].min() >= 0.95


def test_one_mild_error_leaves_room_for_a_unit_that_is_wholly_wrong():
    rows = np.arange(600)
    table = pd.DataFrame({"actual": rows >= 450, "patient": rows // 5, "y_score": rows / 600})
    table.loc[449, "y_score"] = 450.5 / 600
    low = evaluate(table, unit="patient").metrics.low["y_score"]
    assert low[["auc", "ap"]].between(0.9, 29 / 30).all()


def test_many_classes_with_answers_that_are_no_class():
    names = np.array(["cat", "dog", "bird"], dtype=object)
    actual, said = names[TEST.kind], names[TEST.said]
    said[:3] = ["a cat", "a cat", "no idea"]
    r = evaluate(pd.DataFrame({"actual": actual, "predicted": said}))
    assert r.metrics.value["predicted"].to_dict() == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(actual, said),
            "macro_f1": metrics.f1_score(actual, said, labels=names, average="macro"),
            "weighted_f1": metrics.f1_score(actual, said, labels=names, average="weighted"),
            "mcc": metrics.matthews_corrcoef(actual, said),
        }
    )
    assert "<td>a cat</td><td>2</td>" in r._repr_html_()


def test_a_perfect_share_rests_on_the_units_that_hold_its_rows():
    actual, patient = np.tile([1] * 3 + [0] * 27, 120), np.repeat(range(120), 30)
    table = pd.DataFrame({"actual": actual, "patient": patient, "site": patient // 60})
    table["predicted"] = actual * ((patient < 60) | (patient % 3 > 0))
    assert "a lead" in evaluate(table, unit="patient", by="site").text
    table["actual"] = table["predicted"] = actual * (patient < 60)
    found = evaluate(table, unit="patient").metrics.low["predicted"]
    wilson = stats.binomtest(60, 60).proportion_ci(method="wilson")
    assert list(found[["recall", "precision", "f1"]]) == pytest.approx([wilson.low] * 3, abs=0.003)


def test_the_summary_says_where_the_chosen_model_is_worse():
    coarse = TABLE["first"] >= 0.5  # the same decisions, and a poorer ranking
    r = run(TABLE.assign(second=np.where(TABLE.part == "test", coarse, TABLE.actual)), goal="f1")
    assert "worse than" not in run().text
    gap = r.differences.value["first", "auc"]
    assert "worse than 'first'" in r.text and f"−{-gap:.3f} (" in r.text.split("Elsewhere")[1]


def test_units_are_counted_and_give_one_error_each():
    r = run(pd.concat([TEST.assign(id=TEST.index)] * 4), unit="id", **ONE)
    assert "1,200 units of 'id'" in r.text and r.errors.id.nunique() == 8


def test_folds_have_their_mean_ap():
    table = TEST.assign(fold=np.arange(1200) % 5)
    each = [
        metrics.average_precision_score(own.actual, own["first"])
        for _, own in table.groupby("fold")
    ]
    assert f"own AP is {np.mean(each):.3f}" in run(table, **ONE).text
    with pytest.raises(ValueError, match="random half"):
        run(table, split="fold")


def test_a_report_is_saved_only_as_html(tmp_path):
    with pytest.raises(ValueError, match="print it"):
        run(**ONE).save(tmp_path / "r.pdf")
    assert not list(tmp_path.iterdir())


def test_no_answer_is_an_error_for_either_class():
    table = {"actual": ["no", "yes"] * 4, "predicted": ["no", "yes"] * 3 + ["unsure"] * 2}
    assert evaluate(pd.DataFrame(table)).metrics.value["predicted", "accuracy"] == 0.75


def test_groups_and_the_worst_errors():
    r = run(by="kind", **ONE)
    recall = metrics.recall_score(~TEST.actual[TEST.kind == 1], TEST["first"][TEST.kind == 1] < 0.5)
    assert f"<b>{recall:.3f}</b>" in r._repr_html_().split("<h2>By kind")[1]
    assert r.errors["first"].iloc[0] == TEST["first"][~TEST.actual].max()
    assert r.errors["first"].iloc[4] == TEST["first"][TEST.actual].min()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "recall > lots"}, "not understood"),
        ({"goal": "f1", "threshold": 0.5}, "not both"),
        (
            {"score": False, "predicted": "said", "positive": 2, "truth": "kind", "threshold": 0.5},
            "needs scores",
        ),
        ({"score": False, "predicted": "said", "truth": "kind", "threshold": 0.5}, "3 classes"),
        ({"split": "kind"}, "Write train, validation or test"),
        ({"table": TABLE.assign(part="train")}, "only training rows"),
        ({"by": "first"}, "limit of 50 groups"),
        ({"table": TABLE.assign(first=0.3), "goal": "precision >= 0.9", **ONE}, "Nothing reaches"),
    ],
)
def test_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        run(**options)


@pytest.mark.parametrize(
    ("table", "options", "expected"),
    [
        (
            {"y": [0, 0, 1], "pred": [0, 0, 0], "score": [0.1, 0.2, 0.3]},
            {},
            "precision is undefined",
        ),
        ({"y": [0, 0, 0], "score": [0.1, 0.2, 0.3]}, {}, "recall is undefined"),
        ({"y": [True], "pred": [True]}, {}, "Accuracy is 1.000"),
        (
            {"y": [0, 1] * 9, "score": [310, 720] * 9, "g": ["a", None, "b"] * 6},
            {"by": "g"},
            "best F1",
        ),
        ({"y": [0, 1] * 9, "score": [0.3] * 18}, {"goal": {"fp": 9, "fn": 1}}, "above every score"),
        ({"y": [*range(20)] * 2, "pred": [*range(20), *[0] * 20]}, {}, "commonest confusions"),
    ],
)
def test_odd_little_tables(table, options, expected, tmp_path):
    evaluate(pd.DataFrame(table), **options).save(tmp_path / "r.html")
    assert expected in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_saving_replaces_only_a_report_and_keeps_other_columns_private(tmp_path):
    r, path = run(TABLE.assign(patient="Private Name"), **ONE), tmp_path / "r.html"
    r.save(path, columns=["patient"])
    assert b"Private Name" in path.read_bytes()
    r.save(path)
    assert b"Private Name" not in path.read_bytes()
    path.write_bytes(b"my work")
    with pytest.raises(FileExistsError):
        r.save(path)
    assert path.read_bytes() == b"my work"


def test_long_work_shows_progress(capsys):
    run(**ONE)
    assert capsys.readouterr().out == ""
    run(pd.concat([TEST] * 42), **ONE)
    assert "Resampling 'first'" in capsys.readouterr().out
