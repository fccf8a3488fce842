"""How quickly each widget answers a key, beside the usual `interact` redraw, in one run.

    python -m benchmarks.widgets

Times are medians, taken inside the page. "Changed" runs from the key press until the new content
is laid out. "Painted" runs on to the end of the next screen frame, which adds up to 17 ms to all.
"""

import json
import time
from statistics import median

from playwright.sync_api import Locator

from benchmarks.lab import Lab, Notebook, running_lab

PRESSES = 20
BUILDS = 7

SETUP = """
import time

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from sklearn import metrics

import helpers


def sample(rows):
    rng = np.random.default_rng(rows)
    y_true = (rng.random(rows) < 0.15).astype(int)
    return y_true, 1 / (1 + np.exp(2 - 3 * y_true - 1.5 * rng.normal(size=rows)))


small, large = sample(1_000), sample(1_000_000)
texts = np.array([f"Message {row}: " + "some more words " * 8 for row in range(10**6)], object)
"""

BASELINE = """
y_true, scores = small
precision, recall, _ = metrics.precision_recall_curve(y_true, scores)


@interact(threshold=(0.0, 1.0, 0.01))
def redraw(threshold=0.5):
    matrix = metrics.confusion_matrix(y_true, scores >= threshold)
    (_, fp), (fn, tp) = matrix
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(11, 3.2), layout="none")
    left.hist([scores[y_true == 0], scores[y_true == 1]], bins=20, histtype="stepfilled")
    left.axvline(threshold)
    metrics.ConfusionMatrixDisplay(matrix).plot(ax=middle, colorbar=False)
    right.plot(recall, precision)
    right.plot(tp / (tp + fn), tp / (tp + fp), "o")
    plt.show()
"""

# Each widget's cell, and how many times as quick as the redraw it should be.
WIDGETS = {
    "threshold, 1,000 scores": ("threshold_explorer(*small, examples=texts[:1000])", 20),
    "threshold, 1,000,000 scores": ("threshold_explorer(*large, examples=texts)", 20),
    "counts": ("counts_explorer()", 8),
    "prevalence": ("prevalence_explorer(*small)", 8),
    "class, 10 classes": ("class_explorer(np.arange(100).reshape(10, 10), range(10))", 8),
    "cost": ("cost_explorer(*small)", 8),
    "sample size": ("sample_size_explorer()", 8),
}

# Notes when each key was pressed, and when what a reader sees of the output last changed.
WATCH = """output => {
  const [images, layers] = ['img', 'svg'].map(tag => output.getElementsByTagName(tag));
  const seen = () => {
    if (images.length) return images[0].complete && images[0].src;
    return [...layers].findLast(layer => layer.clientWidth)?.textContent;
  };
  const times = window.times = {};
  let last = seen();
  const look = () => {
    const now = seen();
    if (!now || now === last) return;
    last = now;
    output.getBoundingClientRect();
    times.changed = performance.now();
    requestAnimationFrame(() => setTimeout(() => { times.painted = performance.now(); }));
  };
  output.addEventListener('keydown', event => { times.pressed = event.timeStamp; }, true);
  for (const event of ['load', 'change']) output.addEventListener(event, look, true);
  new MutationObserver(look).observe(output, {subtree: true, childList: true, attributes: true});
}"""


def main() -> None:
    with running_lab() as lab:
        report_responses(lab)
        report_building(lab)


def report_responses(lab: Lab) -> None:
    cells = [SETUP, BASELINE, *(f"helpers.{call}" for call, _ in WIDGETS.values())]
    with lab.open(lab.write(cells)) as notebook:
        notebook.run_all()
        base_changed, base_painted, settled = respond(notebook, 1)
        print(f"{'':30}{'changed':>18}{'target':>8}{'painted':>18}{'after a held key':>18}")
        print(f"{'interact redraw':30}{base_changed:8.1f} ms{base_painted:23.1f} ms{settled:>25}")
        for index, (name, (_, target)) in enumerate(WIDGETS.items(), start=2):
            changed, painted, settled = respond(notebook, index)
            print(
                f"{name:30}{changed:8.1f} ms{base_changed / changed:6.1f}×{target:7}×"
                f"{painted:8.1f} ms{base_painted / painted:6.1f}×{settled:>18}"
            )


def respond(notebook: Notebook, index: int) -> tuple[float, float, str]:
    """The times to a changed and a painted page, and how long it moves after a held key."""
    page, output = notebook.page, notebook.cell(index).locator(".jp-Cell-outputArea")
    output.locator("img, .mc-card svg").first.wait_for()
    output.evaluate(WATCH)
    sliders, radios = output.get_by_role("slider"), output.get_by_role("radio")
    samples = []
    for press in range(PRESSES):
        page.wait_for_timeout(100)
        page.evaluate("delete times.painted")
        if sliders.count():
            sliders.first.press("ArrowRight" if press // 4 % 2 == 0 else "ArrowLeft")
        else:
            radios.nth((press + 1) % radios.count()).press("Space")
        page.wait_for_function("times.painted", polling=100)
        samples.append(page.evaluate("times"))
    changed, painted = (
        median(s[end] - s["pressed"] for s in samples) for end in ("changed", "painted")
    )
    return changed, painted, f"{settle(notebook, sliders.first):.0f} ms" if sliders.count() else "-"


def settle(notebook: Notebook, slider: Locator) -> float:
    """Hold an arrow key for two seconds, turning round before the slider's end."""
    page = notebook.page
    slider.focus()
    start = time.monotonic()
    for repeat in range(60):
        time.sleep(max(0, start + repeat / 30 - time.monotonic()))
        page.keyboard.down("ArrowLeft" if repeat // 4 % 2 == 0 else "ArrowRight")
    page.wait_for_function(
        "performance.now() - Math.max(times.changed, times.pressed) > 1500", polling=250
    )
    page.keyboard.up("ArrowLeft")
    page.keyboard.up("ArrowRight")
    return page.evaluate("times.changed - times.pressed")


def report_building(lab: Lab) -> None:
    """From running the cell to the explorer on the page, and the kernel's part of that."""
    timed = "start = time.perf_counter()\nhelpers.{}\nprint(time.perf_counter() - start)"
    calls = {
        "1,000 scores": "threshold_explorer(*small)",
        "1,000,000 scores": "threshold_explorer(*large)",
        "1,000 with examples": "threshold_explorer(*small, examples=texts[:1000])",
        "1,000,000 with examples": "threshold_explorer(*large, examples=texts)",
    }
    with lab.open(lab.write([SETUP, *map(timed.format, calls.values())])) as notebook:
        notebook.run_all()
        rounds = [
            [build(notebook, index + 1) for index in range(len(calls))] for _ in range(BUILDS)
        ]
    print(f"\n{'building the explorer':30}{'kernel':>11}{'on the page':>14}{'sent':>11}")
    medians = [
        [median(values) for values in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    ]
    for name, (kernel, whole, size) in zip(calls, medians, strict=True):
        print(f"{name:30}{kernel:8.0f} ms{whole:11.0f} ms{size / 1000:8.0f} kB")
    for name, (few, many) in (("without", medians[:2]), ("with", medians[2:])):
        print(
            f"1,000,000 against 1,000, {name} examples: {many[0] / few[0]:.2f}× in the kernel, "
            f"{many[1] / few[1]:.2f}× on the page (target: at most 2×)"
        )


def build(notebook: Notebook, index: int) -> tuple[float, float, int]:
    cell = notebook.cell(index)
    cell.locator(".jp-InputPrompt").click()
    start = time.perf_counter()
    notebook.command("notebook:run-cell")
    cell.get_by_role("slider").wait_for()
    whole = time.perf_counter() - start
    kernel = float(cell.locator('[data-mime-type$="stdout"]').inner_text())
    picture = notebook.outputs()[2 * (index - 1)]
    sent = len(cell.locator(".mc-card").inner_html().encode()) + len(json.dumps(picture))
    return 1000 * kernel, 1000 * whole, sent


if __name__ == "__main__":
    main()
