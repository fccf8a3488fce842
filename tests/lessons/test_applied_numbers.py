"""The figures and statistical claims of lessons 06 to 09, worked out apart from the lessons."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV, train_test_split

import helpers
from course.authoring.refresh import printed
from tests.checkers.solved import namespace
from tests.lessons.stored import LESSONS, cells


def output_of(lesson):
    (path,) = [path for path in LESSONS if path.name.startswith(lesson)]
    return "\n".join(printed(cell) for cell in cells(path))


def scipy_wilson(successes, n):
    return stats.binomtest(successes, n).proportion_ci(method="wilson")


def for_recall(y_true, scores, target):
    _, recall, thresholds = metrics.precision_recall_curve(y_true, scores)
    return thresholds[recall[:-1] >= target].max()


@pytest.fixture(scope="module")
def payments():
    return helpers.load_fraud("validation")


@pytest.fixture(scope="module")
def other_splits():
    """The spam data dealt afresh, so that no lesson's point rests on the shipped split."""
    messages = pd.concat(map(helpers.load_spam, ["train", "validation", "test"]))
    return [
        train_test_split(
            messages, train_size=0.6, test_size=0.2, stratify=messages.is_spam, random_state=seed
        )
        for seed in range(1, 6)
    ]


def spam_scores(model, train, rows):
    return model.fit(train.text, train.is_spam).predict_proba(rows.text)[:, 1]


def test_an_honest_recall_threshold_misses_the_projects_goal_more_often_than_not():
    positives = helpers.load_spam("validation").is_spam.sum()
    rank = np.ceil(0.95 * positives)
    on_test = stats.betabinom(helpers.load_spam("test").is_spam.sum(), rank, positives - rank + 1)
    assert on_test.cdf(np.ceil(0.95 * on_test.support()[1]) - 1) > 0.5


def test_fraud_is_rare_and_ranked_well(payments):
    assert round(100 * payments.is_fraud.mean(), 2) == 0.17
    assert round(metrics.roc_auc_score(payments.is_fraud, payments.logistic), 2) == 0.97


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
    assert thresholds[np.argmin(fp + fn)] == pytest.approx(0.5, abs=0.1)

    lost = metrics.confusion_matrix_at_thresholds(
        payments.is_fraud, payments.logistic, sample_weight=payments.amount + 1e-9
    )[2]
    by_amount, flat = np.argmin(5 * fp + lost), np.argmin(5 * fp + 100 * fn)
    assert 0.008 < thresholds[by_amount] < 0.01
    assert tp[by_amount] == tp[flat] + 1


def test_one_large_fraud_is_most_of_the_drop_in_money_lost(payments):
    between = payments.query("is_fraud == 1 and 0.05 <= logistic < 0.1").amount
    assert between.max() > between.sum() / 2


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_tuners_default_grid_is_too_coarse_for_rare_events(seed):
    rng = np.random.default_rng(seed)
    y = (rng.random(60_000) < 0.002).astype(int)
    features = rng.normal(size=(60_000, 3)) + 1.5 * y[:, None]
    scorer = metrics.make_scorer(lambda y, flagged: -np.where(y, 1000, 1) @ (y != flagged))
    default, fine = (
        TunedThresholdClassifierCV(LogisticRegression(), scoring=scorer, **grid).fit(features, y)
        for grid in ({}, {"thresholds": np.geomspace(1e-5, 1, 100)})
    )
    assert default.best_score_ < 1.5 * fine.best_score_ < 0


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(5, 100), (1, 1), (7, 1)])
def test_the_cost_threshold_is_cheapest_for_calibrated_scores_only(cost_fp, cost_fn):
    rng = np.random.default_rng(0)
    calibrated = rng.beta(0.4, 1.2, 200_000)
    y = rng.random(len(calibrated)) < calibrated
    _, fp, fn, _, _ = metrics.confusion_matrix_at_thresholds(y, calibrated)
    lowest = np.min(cost_fp * fp + cost_fn * fn)

    def cost(scores):
        flagged = scores >= cost_fp / (cost_fp + cost_fn)
        return cost_fp * np.sum(flagged & ~y) + cost_fn * np.sum(~flagged & y)

    weighted = 20 * calibrated / (20 * calibrated + 1 - calibrated)
    assert cost(calibrated) < 1.01 * lowest
    assert cost(weighted) > 1.2 * lowest


@pytest.mark.parametrize("loss", [metrics.brier_score_loss, metrics.log_loss])
def test_stating_the_true_probability_gives_the_lowest_penalty(loss):
    said = np.arange(1, 10) / 10
    penalties = [loss([1, 0], [p, p], sample_weight=[0.7, 0.3]) for p in said]
    assert said[np.argmin(penalties)] == 0.7


def test_tfidf_is_underconfident_and_resampling_inflates_on_other_splits(other_splits):
    for train, rows in other_splits:
        tfidf = spam_scores(helpers.tfidf_filter(), train, rows)
        happened, said = calibration_curve(rows.is_spam, tfidf, n_bins=5, strategy="uniform")
        assert happened[2] > said[2] + 0.3

        even = train.groupby("is_spam").sample(train.is_spam.sum(), random_state=0)
        assert spam_scores(helpers.first_filter(), even, rows).sum() > 1.5 * rows.is_spam.sum()
        plain = spam_scores(helpers.first_filter(), train, rows)
        assert plain.sum() == pytest.approx(rows.is_spam.sum(), rel=0.15)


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
    return 2 * np.sum(y * flagged, axis) / (np.sum(y, axis) + np.sum(flagged, axis))


def test_the_bootstrap_covers_f1_about_95_percent_of_the_time():
    rng = np.random.default_rng(0)
    cells = np.array([76, 20, 54, 884]) / 1034  # TP, FP, FN, TN, as for the first filter

    def f1_of(counts):
        return 2 * counts[..., 0] / (counts[..., 0] + counts[..., :3].sum(axis=-1))

    tests = rng.multinomial(1034, cells, size=1000)
    # Drawing rows with replacement is drawing the four counts from their observed shares.
    resamples = rng.multinomial(1034, tests / 1034, size=(500, 1000))
    low, high = np.percentile(f1_of(resamples), [2.5, 97.5], axis=0)
    assert np.mean((low <= f1_of(cells)) & (f1_of(cells) <= high)) == pytest.approx(0.95, abs=0.025)


def test_the_lessons_bootstrap_agrees_with_scipy():
    rows = helpers.load_spam("validation")
    flagged = spam_scores(helpers.first_filter(), helpers.load_spam("train"), rows) >= 0.5
    data = rows.is_spam.to_numpy(), flagged
    result = stats.bootstrap(data, f1, paired=True, method="percentile", n_resamples=3000, rng=0)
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
    assert round(scipy_wilson(10, 10).low, 2) == 0.72
    assert round(scipy_wilson(12, 12).low, 2) == 0.76
    assert scipy_wilson(375, 375).low < 0.99 < scipy_wilson(385, 385).low
