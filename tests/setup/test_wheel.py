"""The built wheel, in an environment of its own, from which the checkout cannot be imported."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from course import content
from tests.grading.classroom import rows
from tests.sandboxed import HAS_SANDBOX

ROOT = Path(__file__).parents[2]
# Each folder of the checkout, and its place once installed.
PLACES = {name: name for name in ("checkers", "course", "helpers")} | {
    "datasets": "helpers/datasets",
    "exercises": "course/exercises",
    "notebooks": "course/notebooks",
    "solutions": "checkers/solutions",
}

AS_A_LEARNER = """
import json, os, pathlib, sys
import checkers, helpers
from course import content, start

assert all(sys.prefix in str(path) for path in (helpers.__file__, content.folder("solutions")))
start.copy_course(pathlib.Path("mine"))
os.chdir("mine/notebooks")
lesson = {}
for cell in json.loads(pathlib.Path("01_confusion_matrix.ipynb").read_bytes())["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), lesson)

assert checkers.check("recall", lambda tp, fp, fn, tn: tp / (tp + fn)).status == "correct"
assert "def recall" in checkers.solution("recall").message
asked = checkers.practice("precision", seed=7)
assert asked.answer(asked.question.key).status == "correct"
"""


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def inside(environment, part):
    return Path(sysconfig.get_path(part, "venv", {"base": environment}))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy to build in, since building leaves files behind."""
    folder = tmp_path_factory.mktemp("source")
    for name in PLACES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns(".*", "__pyc*"))
    for path in filter(Path.is_file, ROOT.glob("[!.]*")):
        shutil.copy(path, folder)
    return folder


@pytest.fixture(scope="module")
def environment(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    # This lends the libraries, but not the .pth file among them that leads to the checkout.
    libraries = sysconfig.get_path("purelib")
    (inside(folder, "purelib") / "libraries.pth").write_text(libraries, encoding="locale")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    pip = [sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", *offline]
    subprocess.run([*pip, source], check=True)
    return folder


@pytest.fixture
def run(environment, tmp_path):
    """Run one of the environment's programs in an empty folder."""

    def run(program, *arguments):
        command = [inside(environment, "scripts") / program, *arguments]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"MPLBACKEND": "agg"}, check=True)

    return run


def test_it_carries_every_file_and_adds_only_three_names(source, environment):
    installed = inside(environment, "purelib")
    for name, place in PLACES.items():
        assert files_under(source / name) - files_under(installed / place) == set()
    packages = {path.parent.name for path in installed.glob("*/__init__.py")}
    assert packages == {"checkers", "course", "helpers"}


def test_a_learner_runs_a_lesson_checks_an_answer_and_practises(run, tmp_path):
    run("python", "-c", AS_A_LEARNER)
    for part in ("notebooks", "exercises"):
        copies = {path.name for path in (tmp_path / "mine" / part).iterdir()}
        assert copies == {path.name for path in content.files(part)}


def test_an_instructor_writes_an_exam_and_grades_it(run, tmp_path):
    (tmp_path / "class.csv").write_text("student\nann\nbob\n", encoding="utf-8")
    skills = ["--skills", "precision", "recall"]
    run("metrics-course", "exam", *skills, "--roster", "class.csv", "--out", "midterm")

    ann, _ = rows(tmp_path / "midterm/private/key.csv")
    paper = tmp_path / "midterm/students/notebooks/ann.ipynb"
    notebook = json.loads(paper.read_bytes())
    blanks = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell, key in zip(blanks, list(ann.values())[1:], strict=True):
        cell["source"] = "".join(cell["source"]).replace("...", key)
    paper.write_text(json.dumps(notebook), encoding="utf-8")
    shutil.copytree(paper.parent, tmp_path / "in")

    options = ["--jobs", "1"] if HAS_SANDBOX else ["--no-sandbox"]
    run("metrics-course", "grade", "in", "--exam", "midterm", "--out", "graded", *options)
    scores = {row["student"]: row["score"] for row in rows(tmp_path / "graded/grades.csv")}
    assert scores == {"ann": "2", "bob": "0"}


@pytest.mark.skipif(not shutil.which("npm"), reason="Building the website needs Node.js.")
def test_an_instructor_builds_the_website(run, tmp_path):
    run("metrics-course", "site", "site", "--lessons", "00")
    page = (tmp_path / "site/exercises/00_start_here.html").read_text(encoding="utf-8")
    assert "Show the worked answer" in page
    assert (tmp_path / "site/python/checkers.zip").exists()
