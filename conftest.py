"""Settings for the whole suite, the notebooks that nbval runs included."""

import os

import matplotlib.font_manager  # noqa: F401  (builds the font cache, which a lesson would announce)
import pytest

# The suite already runs one process per core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Answers that the tests check are nobody's progress.
os.environ["METRICS_COURSE_PROGRESS"] = "off"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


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
