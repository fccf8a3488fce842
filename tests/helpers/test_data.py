import re
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import helpers


@pytest.fixture(scope="module")
def messages():
    splits = ["train", "validation", "test"]
    return pd.concat(map(helpers.load_spam, splits), keys=splits)


def test_spam_is_split_60_20_20_with_the_same_share_of_spam(messages):
    parts = messages.groupby(level=0, sort=False).is_spam
    assert parts.size().tolist() == [3102, 1034, 1035]
    assert parts.mean().round(2).tolist() == [0.13] * 3


def test_phone_numbers_and_addresses_are_masked(messages):
    private = re.compile(r"\d{7}|\w@ ?\w+\.(?:com|co|net|org|edu)\b")
    assert [text for text in messages.text if private.search(text)] == []


def test_an_unknown_split_names_the_known_ones():
    with pytest.raises(ValueError, match=r"\['test', 'validation'\], not 'train'"):
        helpers.load_fraud("train")


@pytest.mark.parametrize("split", ["validation", "test"])
def test_fraud_keeps_a_fifth_of_all_payments_and_their_prevalence(split):
    payments = helpers.load_fraud(split)
    assert len(payments) == pytest.approx((284_807 - 1_081) / 5, abs=1)
    assert round(payments.is_fraud.mean(), 4) == 0.0017


def test_page_blocks_has_the_published_classes_and_no_garbled_row():
    blocks = helpers.load_page_blocks()
    assert blocks.label.value_counts().to_dict() == {
        "text": 4913,
        "horizontal line": 329,
        "graphic": 115,
        "vertical line": 87,
        "picture": 28,
    }
    assert (blocks.smoothed_black_pixels <= blocks.area).all()


@pytest.mark.parametrize(("grade", "counts"), [(4, [27, 396, 4, 388]), (5, [392, 31, 107, 285])])
def test_the_radiologists_grades(grade, counts):
    masses = helpers.load_mammography()
    assert confusion_matrix(masses.malignant, masses.birads >= grade).ravel().tolist() == counts


def test_the_data_stays_under_5_mb():
    files = list((Path(__file__).parents[2] / "datasets").glob("*.csv*"))
    assert 0 < sum(path.stat().st_size for path in files) < 5_000_000
