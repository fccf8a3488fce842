"""What `metrics-course site` writes, leaves out, and refuses."""

import os
import shutil
import zipfile

import pytest

from checkers.engine import catalog
from course.cli import main
from course.errors import CourseError
from course.release import students_copy
from course.site import downloads, exercises
from tests.site.serving import SUBFOLDER, build


def test_a_second_build_takes_back_lessons_and_solutions_and_spares_other_files(root, tmp_path):
    site = shutil.copytree(root / SUBFOLDER, tmp_path / "site é")
    assert list(site.rglob("02_*"))
    assert "Show the worked answer" in (site / "exercises/01_confusion_matrix.html").read_text(
        "utf-8"
    )
    (site / "CNAME").write_text("ours", encoding="utf-8")
    assert "without the solutions" in build(site, "--lessons", "1", "--no-solutions").stdout

    assert (site / "CNAME").read_text(encoding="utf-8") == "ours"
    assert [path.name for path in site.rglob("02_*")] == []
    texts = [
        path.read_text("utf-8")
        for path in site.rglob("*")
        if path.suffix in (".html", ".ipynb", ".json")
    ]
    assert not any("Why." in text or "worked answer" in text for text in texts)
    assert "02 (not in this copy)" in (site / "notebooks/00_start_here.html").read_text("utf-8")
    for archive in site.rglob("c*.zip"):
        names = zipfile.ZipFile(archive).namelist()
        assert any("lesson_01" in name for name in names)
        assert not any("lesson_02" in name or "solutions/" in name for name in names)


def test_the_download_of_the_whole_course_has_its_solutions(root):
    names = zipfile.ZipFile(root / SUBFOLDER / "course.zip").namelist()
    assert {"course/run.py", "course/solutions/01_confusion_matrix.ipynb"} <= set(names)


def test_a_site_of_some_lessons_gets_only_their_solutions():
    names = students_copy(["1", "2"], solutions=True)
    assert {name[:12] for name in names if name.startswith("solutions/0")} == {
        f"solutions/{lesson}" for lesson in ("00", "01", "02")
    }
    assert not any(name.startswith("solutions/1") for name in names)


def test_a_folder_of_other_things_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("ours", encoding="utf-8")
    assert main(["site", str(tmp_path)]) == 1
    assert "is not a site" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


@pytest.mark.parametrize("lacking", ["npm", "network"])
def test_a_missing_tool_or_network_is_named(lacking, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(downloads.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(downloads, "_folder", downloads._folder.__wrapped__)
    if lacking == "npm":
        monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    assert main(["site", str(tmp_path / "site")]) == 1
    assert {"npm": "Node.js", "network": "Check the network"}[lacking] in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
    assert list(tmp_path.glob("cache/*")) == []


def test_a_choice_whose_lines_are_not_its_options_is_named():
    with pytest.raises(CourseError, match="biopsy_rule needs one line"):
        exercises._options(catalog.find("biopsy_rule"), "- **a.** One\n- b) Another\n")
