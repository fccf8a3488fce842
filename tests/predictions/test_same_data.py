"""The same data gives the same result, however it was saved."""

import numpy as np
import pandas as pd
import pytest

from helpers import load_predictions

rng = np.random.default_rng(0)
ACTUAL = rng.random(300) < 0.3
SCORES = 1 / (1 + np.exp(2 - 4 * ACTUAL - 2 * rng.normal(size=300)))
FLAGGED = SCORES >= 0.5

LABELS = [(0, 1), (-1, 1), (False, True), (0.0, 1.0), ("no", "yes"), ("ok", "fraud")]
LABELS += [("not spam", "spam"), ("FALSE", "TRUE"), ("−1", "+1")]
FORMATS = {
    "plain": {},
    "index": {"index": True},
    "semicolons": {"sep": ";", "decimal": ","},
    "semicolons and points": {"sep": ";"},
    "tabs": {"sep": "\t"},
    "tabs and commas": {"sep": "\t", "decimal": ","},
    "quoted decimal commas": {"decimal": ","},
    "windows": {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
    "all quoted": {"quoting": 1},
    "scientific": {"float_format": "%.17e"},
    "r": {"sep": "\t", "index": True, "index_label": False},
}


def table(labels=("ham", "spam")):
    actual, predicted = np.take(labels, ACTUAL), np.take(labels, FLAGGED)
    return pd.DataFrame({"id": range(300), "actual": actual, "pred": predicted, "score": SCORES})


def assert_right(p):
    assert np.array_equal(p.y_true == p.positive, ACTUAL)
    assert np.array_equal(p.y_pred == p.positive, FLAGGED)
    assert p.scores == pytest.approx(SCORES, rel=1e-14)
    assert len(p.labels) == 2 and p.labels[1] == p.positive
    assert p.table.dtypes[p.other_columns[-1]].kind == "i"


@pytest.mark.parametrize("labels", LABELS, ids=str)
@pytest.mark.parametrize("form", FORMATS)
def test_formats(tmp_path, form, labels):
    table(labels).to_csv(tmp_path / "p.csv", **{"index": False} | FORMATS[form])
    assert_right(load_predictions(tmp_path / "p.csv"))


@pytest.mark.parametrize("labels", LABELS, ids=str)
@pytest.mark.parametrize("separator", ",;\t")
def test_untidy_text(load, separator, labels):
    lines = table(labels).to_csv(index=False, sep=separator).splitlines()
    lines[::3] = [line.upper().replace(separator, f" {separator} ") for line in lines[::3]]
    lines[5:5] = ["", separator * 3, "  "]
    p = load("\n".join(["Predictions, model A; March", "", *lines, "", ""]))
    assert_right(p)
    assert list(p.table.index[:5]) == [4, 5, 6, 7, 11]


@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_workbook(tmp_path, labels):
    with pd.ExcelWriter(tmp_path / "p.xlsx") as book:
        pd.DataFrame({"Read me": ["Made on Monday"]}).to_excel(book, sheet_name="Notes")
        table(labels).to_excel(book, sheet_name="Test", startrow=2, startcol=1)
        book.sheets["Test"]["A1"] = "My model"
    p = load_predictions(tmp_path / "p.xlsx")
    assert_right(p)
    assert p.table.index[0] == 4
    assert "'Test'" in repr(p)


def test_files_joined_end_to_end(load):
    assert_right(load(table()[:100].to_csv(index=False) + table()[100:].to_csv(index=False)))


def test_no_header_keeps_the_first_row(load):
    assert_right(load(table().to_csv(index=False, header=False), truth=1, predicted=2, score=3))
