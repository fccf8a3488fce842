import pytest

from course.authoring.chromium import NoChromium
from tests.browser.lab import running_lab


# Not for the whole session: while Playwright is up, no other test can run an event loop.
@pytest.fixture(scope="module")
def lab():
    """JupyterLab as `metrics-course start` opens it, and a browser to look at it."""
    try:
        with running_lab() as running:
            yield running
    except NoChromium as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="module")
def window(lab):
    """One window, in which each test switches to its own notebook."""
    with lab.open(lab.write(["pass"])) as notebook:
        yield notebook
