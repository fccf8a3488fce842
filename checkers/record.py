"""The learner's progress file: `{"version": 1, "exercises": {name: status}}`."""

import contextlib
import json
import os
from pathlib import Path

FILE = ".course-progress.json"
VERSION = 1
# Set to "off" by whatever runs notebooks that are not a learner's.
SWITCH = "METRICS_COURSE_PROGRESS"

# Where the file cannot be written, progress still lasts as long as the kernel.
_unsaved: dict[Path | None, dict[str, str]] = {}


def read() -> dict[str, str]:
    """The status of the latest attempt at each exercise."""
    path = _path()
    return _load(path)[1] | _unsaved.get(path, {})


def write(name: str, status: str) -> None:
    path = _path()
    _unsaved.setdefault(path, {})[name] = status
    version, saved = _load(path)
    if path is None or version > VERSION:  # a later release's file is not ours to rewrite
        return
    content = {"version": VERSION, "exercises": saved | _unsaved[path]}
    draft = path.with_name(f"{FILE}.{os.getpid()}")
    with contextlib.suppress(OSError):
        try:
            draft.write_text(json.dumps(content, indent=1), encoding="utf-8")
            draft.replace(path)
            del _unsaved[path]
        finally:
            draft.unlink(missing_ok=True)


def in_solutions() -> bool:
    """Whether this notebook is one of the course's own solutions, and so is no learner's work."""
    folder = _folder()
    return folder is not None and folder.name == "solutions" and _is_course(folder.parent)


def _path() -> Path | None:
    """At the top of the learner's copy of the course, or beside a notebook that stands alone."""
    folder = _folder()
    if folder is None or os.environ.get(SWITCH) == "off" or in_solutions():
        return None
    return (folder.parent if _is_course(folder.parent) else folder) / FILE


def _folder() -> Path | None:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return None


def _is_course(folder: Path) -> bool:
    # Unlike Path.is_dir, this does not raise for a folder that may not be read.
    return all(os.path.isdir(folder / part) for part in ("notebooks", "exercises"))  # noqa: PTH112


def _load(path: Path | None) -> tuple[int, dict[str, str]]:
    try:
        content = json.loads(path.read_bytes()) if path else {}
        statuses = dict(content.get("exercises", {}))
        return int(content["version"]), {name: str(status) for name, status in statuses.items()}
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        return VERSION, {}
