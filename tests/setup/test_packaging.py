import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDERS = ["checkers", "course", "datasets", "exercises", "helpers", "notebooks", "solutions"]

USE_THE_WHEEL = """
import sys, pathlib, checkers, helpers
from course import content, start
assert all(sys.argv[1] in str(path) for path in (helpers.__file__, content.folder("solutions")))
start.copy_course(pathlib.Path("mine"))
print(len(helpers.load_spam("validation")))
print(checkers.check("recall", lambda tp, fp, fn, tn: tp / (tp + fn)).status)
print("def recall" in checkers.solution("recall").message)
"""


def test_conda_and_pip_install_the_same_versions():
    python, *conda, _pip, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())[
        "dependencies"
    ]
    listed = [line.replace("matplotlib-base", "matplotlib") for line in conda + from_pip["pip"]]
    nbval = [line for line in PROJECT["optional-dependencies"]["test"] if line.startswith("nbval")]
    assert sorted(listed) == sorted([*PROJECT["dependencies"], *nbval, "-e ."])
    assert python.startswith("python" + PROJECT["requires-python"])


def test_every_version_is_bounded():
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for line in PROJECT["dependencies"] + extras:
        assert {bound.operator for bound in Requirement(line).specifier} in ({">=", "<"}, {"=="})


def test_the_wheel_carries_the_whole_course(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns(".*", "__pyc*"))
    expected = [path.name for path in source.rglob("*") if path.is_file()]
    for path in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(path, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)

    assert set(expected) <= {path.name for path in site.rglob("*")}
    assert {path.parent.name for path in site.glob("*/__init__.py")} == {
        "checkers",
        "course",
        "helpers",
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", USE_THE_WHEEL, str(site)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        text=True,
    )
    assert printed.split() == ["1034", "correct", "True"]
    assert (tmp_path / "mine/exercises/01_confusion_matrix.ipynb").exists()
