"""Lesson 12's stored outputs, held to ProPublica's published tables, scikit-learn and SciPy."""

import itertools
import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from course.authoring.refresh import printed
from tests.lessons.stored import ROOT, cells

CELLS = cells(ROOT / "notebooks/12_errors_by_group.ipynb")
# Larson, Mattu, Kirchner and Angwin (2016): TN, FP, FN and TP, for Black and White defendants.
PUBLISHED = [[990, 805, 532, 1369], [1139, 349, 461, 505]]


def cell_with(words):
    (cell,) = [cell for cell in CELLS if words in cell.source]
    return cell


def figures(words):
    """The numbers that the cell with these words prints."""
    return [float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", printed(cell_with(words)))]


def tables():
    names = {"np": np}
    exec(cell_with("compas = {").source, names)
    return list(names["compas"].values())


def rates(weights):
    """FPR, miss rate and precision, from TN, FP, FN and TP."""
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        [0, 0, 1, 1], [0, 1, 0, 1], sample_weight=weights, average=None
    )
    return np.array([1 - recall[0], 1 - recall[1], precision[1]])


def counts_at(table, threshold):
    return [n for row in table for n in (row[: threshold - 1].sum(), row[threshold - 1 :].sum())]


def test_the_matrices_are_those_that_propublica_published():
    assert figures("matrices = {") == [*PUBLISHED[0], *PUBLISHED[1]]


def gap_with_reach(counts, totals):
    shares = counts / totals
    error = np.hypot(*stats.binom.std(totals, shares) / totals)
    return [*shares, abs(shares[0] - shares[1]), stats.norm.ppf(0.975) * error]


def test_the_error_rates_are_those_that_propublica_published():
    tn, fp, fn, tp = np.transpose(PUBLISHED)
    shown = np.reshape(figures("def gap("), (2, 4))
    assert shown[:, :2].ravel() == pytest.approx([0.4485, 0.2345, 0.2799, 0.4772], abs=0.00051)
    assert shown[0] == pytest.approx(gap_with_reach(fp, fp + tn), abs=0.00051)
    assert shown[1] == pytest.approx(gap_with_reach(fn, fn + tp), abs=0.00051)


def test_the_gap_stays_when_only_high_scores_are_flagged():
    black, white = (rates(counts_at(table, 8))[0] for table in tables())
    assert f"are {black:.0%} and {white:.0%}" in cell_with("only the high scores").source


def test_a_calibrated_score_would_leave_most_of_the_gap():
    chance = sum(tables())[1] / sum(tables()).sum(axis=0)
    black, white = (
        rates(counts_at(np.array([1 - chance, chance]) * table.sum(axis=0), 5))[0]
        for table in tables()
    )
    assert black - white > 0.9 * figures("def gap(")[2]


def test_northpointes_figures_follow_from_the_same_counts():
    tn, fp, fn, tp = np.transpose(PUBLISHED)
    flagged, low = np.reshape(figures("if flagged"), (2, 4))
    assert flagged == pytest.approx(gap_with_reach(tp, tp + fp), abs=0.00051)
    assert low == pytest.approx(gap_with_reach(fn, fn + tn), abs=0.00051)
    assert stats.fisher_exact([tp, fp]).pvalue > 0.05 > stats.fisher_exact([fn, tn]).pvalue
    for auc, table in zip(figures("roc_auc_score(charged"), tables(), strict=True):
        others, charged = (np.repeat(range(10), row) for row in table)
        wins = stats.mannwhitneyu(charged, others).statistic
        assert auc == round(wins / len(charged) / len(others), 2)


def test_the_formula_returns_each_false_positive_rate():
    by_formula, *imagined = np.reshape(figures("weak, strong = "), (2, 3)).T
    assert by_formula == pytest.approx([rates(counts)[0] for counts in PUBLISHED], abs=0.00051)
    for both, fprs in zip([0.6, 0.9], imagined, strict=True):
        for fpr, (tn, fp, fn, tp) in zip(fprs, PUBLISHED, strict=True):
            weights = np.repeat([tn + fp, fn + tp], 2) * [1 - fpr, fpr, 1 - both, both]
            assert rates(weights)[2] == pytest.approx(both, abs=0.001)


def test_the_answers_to_the_widgets_tasks():
    black, white = ({t: rates(counts_at(table, t)) for t in range(2, 11)} for table in tables())
    gaps = {(b, w): abs(black[b] - white[w]) for b, w in itertools.product(black, white)}
    (errors,) = [b for b in black if gaps[b, 5][:2].max() <= 0.02]
    far, near = [b for b in black if round(gaps[b, 5][2], 2) == 0.01]
    best = min(gaps, key=lambda pair: gaps[pair].max())
    answers = cell_with("What you should have seen").source
    _, spared, missed, _ = np.subtract(counts_at(tables()[0], errors), PUBLISHED[0])
    for words in [
        f"{-spared} fewer false alarms, and {missed} more misses",
        f"At {errors} the error rates",
        f"precision grows from {gaps[5, 5][2]:.2f} to {gaps[errors, 5][2]:.2f}",
        f"At {near} or {far} it is 0.01",
        f"FPR grows from {gaps[5, 5][0]:.2f} to {gaps[near, 5][0]:.2f} or {gaps[far, 5][0]:.2f}",
        f"The best is {gaps[best].max():.2f}, at {best[0]} and {best[1]}",
    ]:
        assert words in answers


def test_an_uneven_label_moves_the_rates_of_one_and_the_same_model():
    for percent, _, _, *shown in np.reshape(figures("towns = {}"), (2, 6)):
        fn, tp = np.array([150, 350]) * percent / 100
        assert shown == pytest.approx(rates([550 - fn, 450 - tp, fn, tp]), abs=0.00051)


def chance_of_looking_worse():
    """Wilson's interval leaves out the truth when the result is 1.96 standard errors from it."""
    caught = stats.binom(30, 0.8)
    return caught.cdf(caught.mean() - 1.96 * caught.std())


def test_the_audits_agree_with_the_binomial_distribution():
    for groups, percent in np.reshape(figures("clearly_worse = "), (3, 2)):
        exact = stats.binom.sf(0, groups, chance_of_looking_worse())
        assert percent / 100 == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize("seed", range(1, 6))
def test_luck_finds_a_bad_group_on_any_seed(seed):
    names = {"np": np, "stats": stats}
    source = cell_with("default_rng(0)").source.replace("default_rng(0)", f"default_rng({seed})")
    exec(f"{source}\n{cell_with('clearly_worse = ').source}", names)
    assert [round(np.median(names["caught"].min(axis=1)) / 30, 2)] == figures("default_rng(0)")
    assert names["found"] == pytest.approx(2 / 5, abs=0.03)
