"""The students' release, and the Gradescope autograder that is built from it."""

import importlib.metadata
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from checkers.engine import catalog, worked
from checkers.engine.notebooks import source
from course import content
from course import release as releasing
from course.grading import gradescope, limits
from course.grading.run import worker_pool
from course.grading.run.protocol import Confinement
from course.release import NEEDS_SOLUTIONS
from tests.grading.classroom import NO_LANDLOCK, Work, files_in, grade, hand_in, page_text, run
from tests.sandboxed import HAS_SANDBOX, needs_sandbox


def cells(data):
    return ["".join(cell["source"]) for cell in json.loads(data)["cells"]]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    assert run("release", folder) == 0
    return folder


def test_a_release_holds_the_course_and_nothing_else(released):
    assert {path.name for path in released.iterdir()} == {
        *("LICENSE", "README.md", "environment.yml", "pyproject.toml", "run.py"),
        *("checkers", "course", "datasets", "exercises", "helpers", "notebooks"),
    }
    for path in content.files("notebooks") + content.files("exercises"):
        copy = (released / path.parent.name / path.name).read_bytes()
        if path.suffix == ".ipynb":
            original = cells(path.read_bytes())
            assert cells(copy) == [NEEDS_SOLUTIONS.sub("", cell) for cell in original]


def test_a_release_holds_no_worked_or_model_answer(released):
    text = "\n".join(
        "\n".join(cells(data)) if name.endswith(".ipynb") else data.decode(errors="ignore")
        for name, data in files_in(released).items()
    )
    solved = [cell for lesson in catalog.lessons() for cell in worked.cells(lesson)]
    answers = [source(cell) for cell in solved if worked.is_solution(cell)]
    answers = [answer for answer in answers if len(answer) > 60]  # a lesson may share a short line
    assert answers and not [answer for answer in answers if answer in text]


def test_a_release_names_only_packages_that_it_has(released):
    setup = tomllib.loads((released / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    for package in setup["packages"]:
        folder = setup["package-dir"].get(package, package.replace(".", "/"))
        assert (released / folder / "__init__.py").exists()


def test_a_release_never_overwrites(released, capsys):
    before = files_in(released)
    assert run("release", released, "--lessons", "02") == 1
    assert files_in(released) == before and "already there" in capsys.readouterr().err


def test_a_partial_release_links_only_to_what_it_has(tmp_path):
    assert run("release", tmp_path / "week", "--lessons", "2") == 0
    notebooks = list(tmp_path.glob("week/*/*.ipynb"))
    assert {path.name[:2] for path in notebooks} == {"00", "02"}
    keys = {path.stem for path in tmp_path.glob("week/checkers/lessons/[a-z]*")}
    assert "lesson_02" in keys and keys.isdisjoint({"lesson_03", "lesson_06"})
    links = [
        path.parent / target
        for path in notebooks
        for target in re.findall(r"\]\(([^):#]+\.ipynb)", "".join(cells(path.read_bytes())))
    ]
    assert links and all(link.exists() for link in links)


def test_a_partial_release_has_working_checkers_for_its_lessons_only(tmp_path):
    assert run("release", tmp_path, "--lessons", "06") == 0
    program = "from checkers.engine import catalog; print(catalog.__file__, *catalog.lessons())"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed == f"{tmp_path / 'checkers' / 'engine' / 'catalog.py'} 00 06\n"
    assert not (tmp_path / "checkers" / "lessons" / "lesson_07").exists()


def test_a_release_takes_nothing_from_a_full_course_in_the_same_environment(released):
    program = (
        "import checkers, course.content as content\n"
        "print(checkers.solution('recall'), content.folder('exercises'))"
    )
    python = [sys.executable, "-B"]  # other tests compare this folder, so it must get no bytecode
    printed = subprocess.check_output([*python, "-c", program], cwd=released, text=True)
    assert "kept the solutions back" in printed and str(released / "exercises") in printed


def test_an_unknown_lesson_writes_nothing(tmp_path):
    assert run("release", tmp_path / "week", "--lessons", "42") == 1
    assert not any(tmp_path.iterdir())


def test_an_installed_wheel_writes_the_same_release(released, tmp_path):
    source, prefix = tmp_path / "source", tmp_path / "prefix"
    shutil.copytree(released, source)
    shutil.copytree(content.folder("solutions"), source / "solutions")
    shutil.copy(content.folder("solutions").parent / "pyproject.toml", source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--ignore-installed"]
    subprocess.run(
        [*pip, "--no-build-isolation", "--no-compile", "--prefix", prefix, source], check=True
    )
    [installed] = prefix.glob("**/checkers")
    assert (installed / "solutions").is_dir()

    command = [sys.executable, "-m", "course", "release", tmp_path / "again"]
    subprocess.run(command, cwd=installed.parent, check=True)
    assert files_in(tmp_path / "again") == files_in(released)


@pytest.fixture
def autograder(tmp_path, monkeypatch):
    if not HAS_SANDBOX:
        monkeypatch.setattr(worker_pool, "WAYS", [(Confinement(seccomp=False), None)])
    hand_in(tmp_path, {"points.csv": b"exercise,points\nmcc,4\nf1,0\n"})
    options = ["--lesson", "02", "--points", tmp_path / "points.csv", "--out", tmp_path / "a.zip"]
    assert run("export", "gradescope", *options) == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        archive.extractall(tmp_path / "source")

    def autograde(files):
        hand_in(tmp_path / "submission", files)
        gradescope.autograde(tmp_path)
        return json.loads((tmp_path / "results" / "results.json").read_bytes())

    return autograde


def test_gradescope_gives_the_grades_and_diagnoses_of_grade(autograder, tmp_path):
    results = autograder({"hw.ipynb": Work().formula("false_positive_rate", "tp / (tp + fn)")})
    points = ["--points", tmp_path / "points.csv"]
    row = grade(tmp_path / "submission", tmp_path / "out", *points)["hw"]
    tests = {test["name"]: test for test in results["tests"] if test["visibility"] == "visible"}
    assert results["score"] == float(row["score"]) == float(row["max_score"]) - 1
    assert {name: test["score"] for name, test in tests.items()} == {
        name: float(points or 0) for name, points in list(row.items())[4:]
    }
    diagnosis = re.sub(r"^Not yet. |[`\n]", "", tests["false_positive_rate"]["output"])
    assert "recall" in diagnosis
    assert diagnosis in page_text(tmp_path / "out" / "feedback" / "hw.html")


def test_gradescope_says_when_it_could_not_grade(autograder):
    results = autograder({"hw.pdf": b"%PDF"})
    assert results["output"].startswith("NOT GRADED (no notebook)") and not results["tests"]


def test_each_zip_has_its_own_seed_which_no_release_holds(autograder, released, tmp_path):
    assert run("export", "gradescope", "--lesson", "02", "--out", tmp_path / "b.zip") == 0
    seeds = []
    for name in ("a.zip", "b.zip"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            seeds.append(json.loads(archive.read("assignment.json"))["seed"])
    assert seeds[0] != seeds[1]
    copies = [*files_in(released).values(), *files_in(tmp_path / "source" / "course").values()]
    assert not any(str(seeds[0]).encode() in data for data in copies)


def test_gradescope_counts_a_slip_once_and_tells_only_the_instructor(autograder):
    work = Work().as_a_student().formula("specificity", "tp / (tp + fn)")
    work.formula("false_positive_rate", "1 - specificity(tp, fp, fn, tn)")
    tests = autograder({"hw.ipynb": work})["tests"]
    assert [test["name"] for test in tests if test.get("status") == "failed"] == ["specificity"]
    [told] = [test for test in tests if "saved output" in test["output"]]
    assert told["visibility"] == "hidden"


@needs_sandbox  # its time allows for restarts from the sandbox's fork, and not from scratch
def test_on_gradescope_waiting_loops_leave_a_result(autograder, monkeypatch):
    monkeypatch.setattr(limits, "GRADESCOPE_SECONDS", limits.OWN_SECONDS + 25)
    results = autograder({"hw.ipynb": Work().early("import time\n" + "time.sleep(999)\n" * 3)})
    assert results["score"] == 15 and results["output"].count("ran past the time limit") == 3


@needs_sandbox
def test_on_gradescope_a_notebook_cannot_fill_the_containers_memory(autograder, monkeypatch):
    monkeypatch.setattr(gradescope, "MEMORY_LIMITS", [])
    results = autograder({"hw.ipynb": Work().early("big = np.ones(2**26)")})  # 512 MB
    assert results["score"] == 15 and "ran out of memory" in results["output"]


def test_a_longer_time_limit_says_what_timeout_it_needs(tmp_path, capsys):
    options = ["--lesson", "02", "--time-limit", 120, "--out", tmp_path / "a.zip"]
    assert run("export", "gradescope", *options) == 0
    minutes = int(re.search(r"timeout to (\d+) minutes", capsys.readouterr().out)[1])
    assert 60 * minutes > limits.on_gradescope(120, 0).notebook > 600


@needs_sandbox
def test_without_landlock_the_network_is_still_closed(autograder, monkeypatch, capsys):
    # Only root can become another user, and this Python may lie where nobody cannot read it.
    pool = worker_pool.Pool
    monkeypatch.setattr(worker_pool, "Pool", lambda *arguments, user: pool(*arguments))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        hand_in(Path(folder), {"sitecustomize.py": NO_LANDLOCK})
        monkeypatch.setenv("PYTHONPATH", folder)
        connect = f"import socket\nsocket.socket().connect({server.getsockname()})"
        results = autograder({"hw.ipynb": Work().early(connect)})
    assert "Landlock does not work" in capsys.readouterr().out
    assert results["score"] == 15 and "raised PermissionError" in results["output"]


def test_on_gradescope_only_changed_work_meets_new_inputs(autograder):
    seen = len(catalog.find("accuracy").inputs())
    right_at_first = f"(tp + tn) / (tp + fp + fn + tn) if next(calls) < {seen} else -1"
    work = Work().early("calls = iter(range(999))").formula("accuracy", right_at_first)

    def feedback():
        return autograder({"hw.ipynb": work})["tests"][1]["output"]

    first = feedback()
    assert "returns `-1`" in first and feedback() == first
    work.last("# changed")
    assert feedback() != first


def test_a_release_finds_its_files_after_pip_install_target(tmp_path, monkeypatch, capsys):
    site, checkout = tmp_path / "site", Path(releasing.__file__).parents[1]
    monkeypatch.setattr(releasing, "__file__", str(site / "course" / "release.py"))
    moved = importlib.metadata.PackagePath("../../share/metrics-course/LICENSE")
    moved.dist = importlib.metadata.PathDistribution(site / "metrics_course.dist-info")
    monkeypatch.setattr(importlib.metadata, "files", lambda name: [moved])
    assert run("release", tmp_path / "copy") == 1
    assert "lost its LICENSE. Install the course again" in capsys.readouterr().err

    shared = {name: (checkout / name).read_bytes() for name in releasing.PROJECT_FILES}
    hand_in(site / "share" / "metrics-course", shared)
    assert run("release", tmp_path / "copy") == 0
    assert (tmp_path / "copy" / "LICENSE").read_bytes() == shared["LICENSE"]
