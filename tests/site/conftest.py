import shutil
from pathlib import Path

import pytest

from checkers.engine.files import write_whole
from course.authoring.chromium import NoChromium
from tests.site.serving import SUBFOLDER, build, serving


@pytest.fixture(scope="session", autouse=True)
def npm():
    if not shutil.which("npm"):
        pytest.skip("Building the website needs Node.js.")


@pytest.fixture(scope="session")
def root(tmp_path_factory, worker_id):
    """The folder to serve. Workers share the site that the first of them has built."""
    own = tmp_path_factory.getbasetemp()
    pointer = (own if worker_id == "master" else own.parent) / "built-site"
    if not pointer.exists():
        done = build(own / "www" / SUBFOLDER)
        assert done.returncode == 0, done.stderr
        write_whole(pointer, str(own / "www").encode())
    return Path(pointer.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def website(root):
    try:
        with serving(root) as running:
            yield running
    except NoChromium as missing:
        pytest.skip(str(missing))
    assert running.faults == []
