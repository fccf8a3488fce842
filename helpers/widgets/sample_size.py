"""The test-size explorer: how far a measured recall can be from the truth."""

from functools import cache

from scipy.stats import binomtest

from helpers.style import COLOURS, INK
from helpers.widgets.card import Pages, show_pages
from helpers.widgets.controls import Slider
from helpers.widgets.counting import written
from helpers.widgets.plot import Plot
from helpers.widgets.shapes import MUTED, Box, Line, Shape, Text

ALT = (
    "Test-size explorer. Sliders set the number of positives in a test set and the recall measured "
    "on them. The 95% Wilson interval narrows as the positives grow in number."
)
SIZES = (10, 20, 40, 60, 100, 200, 400, 600, 1000, 2000, 4000, 10000)
PLOT = Plot(60, 118, 540, 216)
PLACES = {size: (index + 0.5) / len(SIZES) for index, size in enumerate(SIZES)}
PANEL = 632
PALE = "#8fbfdc"


def sample_size_explorer() -> None:
    """Set the number of positives and the measured recall, and see the 95% Wilson interval."""
    sizes = {f"{size:,}": size for size in SIZES}
    recalls = {f"{percent / 100:.2f}": percent for percent in range(0, 101, 5)}
    sliders = [
        Slider("Number of positives", sizes, 10, left=172, right=560, y=28, label_width=142),
        Slider("Measured recall", recalls, 60, left=172, right=560, y=60, label_width=142),
    ]
    pages: Pages = {(step, None): _column(size) for step, size in enumerate(SIZES)}
    for step, percent in enumerate(recalls.values()):
        pages[None, step] = [shape for size in SIZES for shape in _bar(size, percent, PALE, 12)]
        for size_step, size in enumerate(SIZES):
            pages[size_step, step] = _chosen(size, percent)
    backdrop = [
        *PLOT.grid({}, {tenths / 10: f"{tenths / 10:g}" for tenths in range(0, 11, 2)}),
        *PLOT.labels(
            "Where the true recall may lie", "positives in the test set", "recall", margin=38
        ),
    ]
    show_pages(backdrop, pages, sliders, height=376, alt=ALT)


@cache
def _measure(positives: int, percent: int) -> tuple[int, float, float]:
    """The nearest whole number of catches, and the ends of its interval."""
    caught = (positives * percent + 50) // 100
    # The interval does not depend on p, and this p spares SciPy its search for a p-value.
    low, high = binomtest(caught, positives, caught / positives).proportion_ci(method="wilson")
    return caught, low, high


def _column(positives: int) -> list[Shape]:
    """The sizes along the axis, with a band behind the chosen one."""
    x, floor = PLOT.at(PLACES[positives], 0)
    shapes: list[Shape] = [Box(x - 22, PLOT.top - 4, 44, PLOT.height + 24, f"{MUTED}1a", 5)]
    for size, place in PLACES.items():
        x, chosen = PLOT.at(place, 0)[0], size == positives
        shapes.append(
            Text(x, floor + 11, f"{size:,}", 11, INK if chosen else MUTED, "middle", chosen)
        )
    return shapes


def _bar(positives: int, percent: int, colour: str, width: float) -> list[Shape]:
    caught, low, high = _measure(positives, percent)
    place = PLACES[positives]
    x, y = PLOT.at(place, caught / positives)
    interval = Line((PLOT.at(place, low), PLOT.at(place, high)), colour, width)
    return [interval, Line(((x - 12, y), (x + 12, y)))]


def _chosen(positives: int, percent: int) -> list[Shape]:
    shapes = _bar(positives, percent, COLOURS["TP"], 18)
    caught, low, high = _measure(positives, percent)
    results = {
        "Caught": f"{caught:,} of {positives:,}",
        "Recall": written(caught / positives),
        "95% Wilson interval": f"{written(low)} to {written(high)}",
        "Width": written(high - low),
    }
    for row, (name, value) in enumerate(results.items()):
        y = 124 + 58 * row
        shapes += [
            Text(PANEL, y, name, 12, MUTED),
            Text(PANEL, y + 22, value, 21, bold=True, key=name),
        ]
    return shapes
