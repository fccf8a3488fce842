"""The files of the Python that runs in the page: Pyodide, NumPy, and the course's checkers."""

import importlib.util
import json
import zipfile
from pathlib import Path

from course.common.zips import zipped
from course.site import downloads

# Some hosts do not know that .mjs is a script.
PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
OWN = ("checkers/", "course/__init__.py", "course/site/__init__.py", "course/site/in_page/")
LIBRARIES = ("fsrs", "mistune", "typing_extensions")  # which are plain Python


def files(copy: dict[str, bytes]) -> dict[str, bytes]:
    folder, numpy = downloads.node_modules() / "pyodide", downloads.numpy_wheel()
    code = {name: data for name, data in copy.items() if name.startswith(OWN)}
    for library in LIBRARIES:
        code |= _sources(library)
    found = {name: (folder / original).read_bytes() for name, original in PYODIDE.items()}
    found |= {numpy.name: _trimmed(numpy), "checkers.zip": zipped(code)}
    # For the progress bar, since a host that compresses a file does not tell its real size.
    found["sizes.json"] = json.dumps({name: len(data) for name, data in found.items()}).encode()
    return {f"python/{name}": data for name, data in found.items()}


def _trimmed(wheel: Path) -> bytes:
    """Without its own tests and type stubs, which are a third of it and most of its files."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if "/tests/" not in name]
        return zipped({name: archive.read(name) for name in names if not name.endswith(".pyi")})


def _sources(library: str) -> dict[str, bytes]:
    spec = importlib.util.find_spec(library)
    assert spec and spec.origin
    top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    paths = sorted(top.rglob("*.py")) if top.is_dir() else [top]
    return {path.relative_to(top.parent).as_posix(): path.read_bytes() for path in paths}
