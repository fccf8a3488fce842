"""What lessons 06 to 09 say, print and compute, held to published and library values."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

import helpers
from tests.checkers.solved import namespace
from tests.lessons.running import another_spam_split, figures_after, output_of, run, text_of


def scipy_wilson(successes, n):
    return stats.binomtest(successes, n).proportion_ci(method="wilson")


def for_recall(y_true, scores, target):
    _, recall, thresholds = metrics.precision_recall_curve(y_true, scores)
    return thresholds[recall[:-1] >= target].max()


@pytest.fixture(scope="module")
def payments():
    return run("07", 'load_fraud("validation")').validation


def spam_scores(model, train, rows):
    return model.fit(train.text, train.is_spam).predict_proba(rows.text)[:, 1]


def test_an_honest_recall_threshold_misses_the_projects_goal_more_often_than_not():
    assert "misses it on test more often than not" in text_of("06", "solutions")
    (goal,) = figures_after("whose recall on validation is at least", text_of("06", "solutions"))
    worked = namespace("06")
    spam = worked["validation_scores"][helpers.load_spam("validation").is_spam == 1]
    rank = np.sum(spam >= worked["project_threshold"])
    assert rank == np.ceil(goal * len(spam))
    positives = helpers.load_spam("test").is_spam.sum()
    caught = stats.betabinom(positives, rank, len(spam) - rank + 1)
    assert caught.cdf(np.ceil(goal * positives) - 1) > 0.5


def test_fraud_is_rare_and_ranked_well():
    assert "frauds (0.17%)\nAUC: 0.97" in output_of("07")


@pytest.mark.parametrize("split", ["validation", "test"])
@pytest.mark.parametrize(("recall", "low", "high"), [(0.8, 0, 1), (0.9, 2, 60), (0.95, 50, 200)])
def test_false_alarms_per_catch_climb_with_recall(split, recall, low, high):
    rows = helpers.load_fraud(split)
    flagged = rows.logistic >= for_recall(rows.is_fraud, rows.logistic, recall)
    _, fp, _, tp = metrics.confusion_matrix(rows.is_fraud, flagged).ravel()
    assert low < fp / tp < high
    assert split == "test" or f"TP {tp}, FP {fp:,}" in output_of("07")


def test_what_the_lesson_says_that_the_cost_explorer_shows(payments):
    _, fp, fn, tp, thresholds = metrics.confusion_matrix_at_thresholds(
        payments.is_fraud, payments.logistic
    )
    recall = tp / (tp + fn)
    assert recall[np.argmin(fp + 600 * fn)] < 0.9 < recall[np.argmin(fp + 1000 * fn)]
    assert "only when a miss costs a thousand times as much" in text_of("07")
    (equal_prices,) = figures_after("climbs back to near", text_of("07"))
    assert thresholds[np.argmin(fp + fn)] == pytest.approx(equal_prices, abs=0.1)

    lost = metrics.confusion_matrix_at_thresholds(
        payments.is_fraud, payments.logistic, sample_weight=payments.amount + 1e-9
    )[2]
    by_amount, flat = np.argmin(5 * fp + lost), np.argmin(5 * fp + 100 * fn)
    (said,) = figures_after("drops a little, to just under", text_of("07"))
    assert 0.8 * said < thresholds[by_amount] < said
    assert tp[by_amount] == tp[flat] + 1


def test_one_large_fraud_is_most_of_the_drop_in_money_lost(payments):
    assert "drops between 0.1 and 0.05: most of that is one large fraud" in text_of("07")
    _, higher, lower, *_ = figures_after("+ lost", output_of("07"))
    between = payments.query("is_fraud == 1 and 0.05 <= logistic < 0.1").amount
    assert higher - lower == pytest.approx(between.sum(), abs=1)
    assert between.max() > between.sum() / 2


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_tuners_default_grid_is_too_coarse_for_rare_events(seed):
    rng = np.random.default_rng(seed)
    y = (rng.random(60_000) < 0.002).astype(int)
    features = rng.normal(size=(60_000, 3)) + 1.5 * y[:, None]
    lesson = run("07", "def attack_cost", "tuned.fit(", measurements=features, is_attack=y)
    assert lesson.attack_cost(np.array([0, 0, 1, 1]), np.array([1, 0, 0, 1])) == 1 + 1000
    default, fine = figures_after("cost", lesson.output)
    assert default > 1.5 * fine > 0


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(5, 100), (1, 1), (7, 1)])
def test_the_cost_threshold_is_cheapest_for_calibrated_scores_only(cost_fp, cost_fn):
    rng = np.random.default_rng(0)
    calibrated = rng.beta(0.4, 1.2, 200_000)
    y = rng.random(len(calibrated)) < calibrated
    _, fp, fn, _, _ = metrics.confusion_matrix_at_thresholds(y, calibrated)
    lowest = np.min(cost_fp * fp + cost_fn * fn)

    weighted = 20 * calibrated / (20 * calibrated + 1 - calibrated)
    lesson = run(
        "08",
        "threshold = COST_FP",
        COST_FP=cost_fp,
        COST_FN=cost_fn,
        test=pd.DataFrame({"is_fraud": y}),
        fraud_scores={"calibrated": calibrated, "weighted": weighted},
    )
    with_calibrated, with_weighted = figures_after("cost", lesson.output)
    assert lowest <= with_calibrated < 1.01 * lowest
    assert with_weighted > 1.2 * lowest


@pytest.mark.parametrize(("curve", "loss"), [(0, metrics.brier_score_loss), (1, metrics.log_loss)])
def test_stating_the_true_probability_gives_the_lowest_penalty(curve, loss):
    drawn = run("08", "ax.plot(p, penalty)").ax.lines[curve].get_data()
    said = np.arange(1, 10) / 10
    penalties = 0.7 * np.interp(said, *drawn) + 0.3 * np.interp(1 - said, *drawn)
    assert penalties == pytest.approx([loss([1, 0], [p, p], sample_weight=[7, 3]) for p in said])
    assert said[np.argmin(penalties)] == 0.7


@pytest.mark.parametrize("seed", range(1, 6))
def test_tfidf_is_underconfident_and_resampling_inflates_on_other_splits(seed):
    with another_spam_split(seed):
        lesson = run("08", "spam_scores = {", "original = ", "resampled = ")
    happened, said = calibration_curve(
        lesson.is_spam, lesson.spam_scores["TF-IDF"], n_bins=5, strategy="uniform"
    )
    assert happened[2] > said[2] + 0.3
    assert lesson.both["Resampled"].sum() > 1.5 * lesson.is_spam.sum()
    assert lesson.both["All the data"].sum() == pytest.approx(lesson.is_spam.sum(), rel=0.15)


@pytest.mark.parametrize(("count", "n", "ends"), [(6, 10, (0.31, 0.83)), (6, 8, (0.41, 0.93))])
def test_the_running_examples_intervals(count, n, ends):
    assert tuple(np.round(scipy_wilson(count, n), 2)) == ends
    assert "from {:.2f} to {:.2f}".format(*ends) in output_of("09")


def test_the_lessons_simulated_coverage_is_the_exact_one():
    results = np.arange(21)
    chances = stats.binom.pmf(results, 20, 0.9)
    wilson = [low <= 0.9 <= high for low, high in (scipy_wilson(k, 20) for k in results)]
    share = results / 20
    shortcut = np.abs(share - 0.9) <= 1.96 * np.sqrt(share * (1 - share) / 20)
    assert f"Wilson contains the truth in {chances @ wilson:.0%}" in output_of("09")
    assert f"shortcut contains the truth in {chances @ shortcut:.0%}" in output_of("09")


@pytest.mark.parametrize("n", [10, 30, 130])
def test_the_worked_wilson_interval_covers_95_percent_on_average(n):
    results, truths = np.arange(n + 1), np.linspace(0.01, 0.99, 99)[:, None]
    low, high = namespace("09")["wilson_interval"](results, n)
    coverage = np.sum(stats.binom.pmf(results, n, truths) * ((low <= truths) & (truths <= high)), 1)
    assert coverage.mean() == pytest.approx(0.95, abs=0.01)


def f1(y, flagged, axis=-1):
    return 2 * (y * flagged).sum(axis) / (y + flagged).sum(axis)


def test_the_bootstrap_covers_f1_about_95_percent_of_the_time():
    rng = np.random.default_rng(0)
    lesson = run("09", "resamples = ", rng=rng)
    truth = metrics.f1_score(lesson.y, lesson.scores >= 0.5)
    # The lesson's messages stand for the world. `f1` is far quicker than scikit-learn's.
    fixed = {"resamples": lesson.resamples, "f1_score": f1}
    covered = []
    for rows in rng.integers(len(lesson.y), size=(300, len(lesson.y))):
        interval = run("09", "f1s = ", y=lesson.y[rows], scores=lesson.scores[rows], **fixed)
        covered.append(interval.low <= truth <= interval.high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


def test_the_lessons_bootstrap_agrees_with_scipy():
    rows = helpers.load_spam("validation")
    flagged = spam_scores(helpers.first_filter(), helpers.load_spam("train"), rows) >= 0.5
    data = rows.is_spam.to_numpy(), flagged
    result = stats.bootstrap(
        data, f1, paired=True, method="percentile", n_resamples=3000, random_state=0
    )
    (line,) = [line for line in output_of("09").splitlines() if line.startswith("F1 ")]
    low, high = map(float, line.partition("from")[2].split(" to "))
    assert (low, high) == pytest.approx(tuple(result.confidence_interval), abs=0.015)


@pytest.mark.parametrize(("rank", "kept"), [(90, 0.42), (96, 0.98)])
def test_how_often_a_recall_threshold_keeps_its_promise(rank, kept):
    assert round(stats.binom.cdf(rank - 1, 100, 0.9), 2) == kept
    assert f"The {rank}th highest reaches the goal {kept:.0%}" in output_of("09")

    skewed = stats.lognorm(1)  # the lesson says that the scores' shape does not matter
    thresholds = np.sort(skewed.rvs((20_000, 100), random_state=0))[:, -rank]
    assert np.mean(skewed.sf(thresholds) >= 0.9) == pytest.approx(kept, abs=0.015)


def test_what_a_perfect_result_shows():
    assert f"10 of 10 supports only a recall above {scipy_wilson(10, 10).low:.2f}" in text_of("09")
    answer = text_of("09", "solutions")
    assert f"Wilson interval runs from {scipy_wilson(12, 12).low:.2f} to 1" in answer
    (needed,) = map(int, figures_after("catch about", answer))
    assert (
        scipy_wilson(needed - 5, needed - 5).low < 0.99 < scipy_wilson(needed + 5, needed + 5).low
    )
