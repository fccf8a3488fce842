"""`metrics-course site`: the course as a static website."""

import json
from pathlib import Path

from checkers.engine import worked
from checkers.engine.files import write_whole
from course.common.zips import zipped
from course.errors import CourseError
from course.release import students_copy
from course.site import assets, cells, exercises, lessons, runtime, search
from course.site.pages import Site

MANIFEST = ".course-site.json"  # what was written, so that the next build replaces only that


def site(folder: Path, lessons: list[str] | None = None, no_solutions: bool = False) -> None:
    _earlier_files(folder)  # a folder that will not do is refused before the long part
    solutions = worked.are_available() and not no_solutions
    _write(folder, _files(students_copy(lessons, solutions=solutions)))
    print(f"Wrote the website to {folder}, {'with' if solutions else 'without'} the solutions.")
    print(f'To see it, run: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _files(copy: dict[str, bytes]) -> dict[str, bytes]:
    website = Site(copy, assets.files() | runtime.files(copy))
    print("Running the lessons, to draw their widgets.", flush=True)
    lessons.add(website)
    exercises.add(website)
    search.add(website)
    website.add_page("review.html", "review.html", title="Review")
    website.add_page("notebooks.html", "notebooks.html", title="Run the notebooks")
    about_the_data = copy["datasets/README.md"].decode("utf-8").partition("## Deriving")[0]
    data_credits = cells.prose(about_the_data, top_heading=2)
    website.add_page("credits.html", "credits.html", title="Credits", data=data_credits)
    website.files["licence.txt"] = copy["LICENSE"]
    website.files["course.zip"] = zipped({f"course/{name}": data for name, data in copy.items()})
    for name, data in copy.items():
        if name.startswith(("notebooks/", "exercises/")) and not name.endswith(".py"):
            website.files[name] = data
    return website.files


def _earlier_files(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        return set(json.loads((folder / MANIFEST).read_bytes()))
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise CourseError(f"{folder} is already there, and is not a site. Name a new folder.")
    return set()


def _write(folder: Path, files: dict[str, bytes]) -> None:
    earlier = _earlier_files(folder)
    if theirs := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise CourseError(f"{folder / theirs[0]} is not the site's own. Move it, and run again.")
    # Listed first, so that an interrupted build still knows every file for its own.
    write_whole(folder / MANIFEST, json.dumps(sorted(earlier | files.keys())).encode())
    unwanted = earlier - files.keys()
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in unwanted:
            path.unlink()
    for name, data in files.items():
        write_whole(folder / name, data)
    write_whole(folder / MANIFEST, json.dumps(sorted(files)).encode())
