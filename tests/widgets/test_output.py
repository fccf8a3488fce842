import html
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb

import helpers
from helpers.style import TINTS
from helpers.widgets.card import VIEW
from tests.widgets.samples import FAWCETT

# Each widget's arguments, and a colour that its picture must hold.
CALLS = {
    "threshold_explorer": (FAWCETT, TINTS["TP"]),
    "counts_explorer": ((), TINTS["FN"]),
    "prevalence_explorer": (FAWCETT, helpers.COLOURS["FP"]),
    "class_explorer": (([[8, 1], [2, 6]], ["cat", "dog"]), TINTS["FP"]),
    "cost_explorer": (FAWCETT, TINTS["FN"]),
    "sample_size_explorer": ((), helpers.COLOURS["TP"]),
}


@pytest.mark.parametrize("name", CALLS)
def test_one_bundle_that_is_the_same_on_every_run(show, name):
    arguments, colour = CALLS[name]
    figures = plt.get_fignums()
    first, second = (show(getattr(helpers, name), *arguments) for _ in range(2))
    assert plt.get_fignums() == figures
    assert set(first.bundle) == {VIEW, "image/png", "text/plain"}
    assert first.bundle | {VIEW: None} == second.bundle | {VIEW: None}
    assert html.escape(first.metadata["image/png"]["alt"]) in first.view.value

    pixels = plt.imread(io.BytesIO(first.bundle["image/png"]))
    assert (pixels[..., 3] == 1).all()  # opaque, so that it reads in a dark theme
    assert np.isclose(pixels[..., :3], to_rgb(colour), atol=0.003).all(axis=2).sum() > 1000


def test_the_picture_shows_the_opening_state(show):
    low, high = (show(helpers.threshold_explorer, *FAWCETT, threshold=t) for t in (0.3, 0.7))
    assert low.bundle["image/png"] != high.bundle["image/png"]
    assert low.bundle["text/plain"] == high.bundle["text/plain"]
