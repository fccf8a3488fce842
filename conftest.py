"""Settings for the whole suite, the notebooks that nbval runs included."""

import os

import matplotlib.font_manager  # noqa: F401  (builds the font cache, which a lesson would announce)
import pytest

# The suite already runs one process per core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# It also starts hundreds of Pythons, and each would compile the same files again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Answers that the tests check are nobody's progress.
os.environ["METRICS_COURSE_PROGRESS"] = "off"

# What gets the `slow` mark. Workers start in this order, so that none is left with a long module at
# the end. The site's other modules come after the browser's, by when the first has built the site.
SLOW = [
    "tests/site/test_pages.py",
    "tests/browser/",
    "tests/site/",
    "tests/grading/test_accidents.py",
    "tests/grading/test_handing_out.py",
    "tests/grading/test_sandbox.py",
    "tests/setup/test_first_release.py",
    "tests/setup/test_wheel.py",
    "tests/setup/test_alone.py",
    "tests/checkers/test_in_pyodide.py",
    "tests/checkers/test_mutants.py",
    "tests/checkers/test_pinned_batch.py",
    "tests/grading/",
    "notebooks/",
    "solutions/",
]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption(
        "--all-seeds", action="store_true", help="hold 1,000 keys of a skill to SciPy, not 100"
    )


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(items):
    def turn(item):
        places = (place for place, start in enumerate(SLOW) if item.nodeid.startswith(start))
        return next(places, len(SLOW))

    items.sort(key=turn)
    for item in items:
        if turn(item) < len(SLOW):
            item.add_marker("slow")


def pytest_collectstart(collector):
    """nbval compares plain text; HTML repeats it, in markup that varies with the library."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
