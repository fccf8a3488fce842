import importlib.util
import os
import shutil

import nbformat
import pytest

from course import content, start
from course.cli import main

LESSON = "notebooks/01_confusion_matrix.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A copy of the course that a test may change."""
    for part in ("notebooks", "exercises"):
        shutil.copytree(content.folder(part), tmp_path / "course" / part)
    monkeypatch.setattr(content, "folder", lambda part: tmp_path / "course" / part)
    return tmp_path / "course"


@pytest.fixture
def mine(tmp_path, course):
    folder = tmp_path / os.fsdecode("mon cours é".encode())
    start.copy_course(folder)
    return folder


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def test_copies_are_valid_and_have_no_outputs(course, mine):
    for original in course.glob("*/*.ipynb"):
        copy = nbformat.read(mine / original.relative_to(course), as_version=4)
        nbformat.validate(copy)
        assert not any(cell.get("outputs") for cell in copy.cells)
    assert (mine / LESSON).exists()
    assert not list(mine.rglob("*.py"))


def test_a_second_start_keeps_edits_and_is_quiet(mine):
    (mine / LESSON).write_bytes(b"my work")
    assert start.copy_course(mine) == []
    assert (mine / LESSON).read_bytes() == b"my work"


def test_copy_only_opens_nothing_and_keeps_edits(mine, capsys, monkeypatch):
    monkeypatch.delattr(start.subprocess, "Popen")
    (mine / LESSON).write_bytes(b"my work")
    assert main(["start", str(mine), "--copy-only"]) == 0
    assert (mine / LESSON).read_bytes() == b"my work"
    assert str(mine.resolve()) in capsys.readouterr().out


def test_a_changed_lesson_is_named_until_the_learner_takes_it(course, mine):
    (mine / LESSON).write_bytes(b"my work")
    edit(course / LESSON, lambda cells: cells[0].update(source="A new opening"))
    assert [line.strip() for line in start.copy_course(mine) if ".ipynb" in line] == [LESSON]
    assert (mine / LESSON).read_bytes() == b"my work"

    (mine / LESSON).rename(mine / "old.ipynb")
    start.copy_course(mine)
    assert b"A new opening" in (mine / LESSON).read_bytes()
    assert start.copy_course(mine) == []


def test_new_outputs_and_the_websites_tags_are_no_change(course, mine):
    edit(course / LESSON, lambda cells: cells[0]["metadata"].update(tags=["guess"]))
    edit(course / LESSON, lambda cells: cells[3].update(outputs=[]))
    assert start.copy_course(mine) == []


@pytest.mark.parametrize("damage", [b"", b"[1, 2]", b"null", b"\xff"])
def test_a_damaged_record_costs_no_work(mine, damage):
    (mine / start.RECORD).write_bytes(damage)
    (mine / LESSON).write_bytes(b"my work")
    start.copy_course(mine)
    assert (mine / LESSON).read_bytes() == b"my work"


def test_a_file_in_place_of_the_folder_is_an_error_that_names_it(tmp_path, capsys):
    (tmp_path / "taken").write_bytes(b"mine")
    assert main(["start", str(tmp_path / "taken")]) == 1
    assert "taken" in capsys.readouterr().err
    assert (tmp_path / "taken").read_bytes() == b"mine"


def test_slides_without_their_extension_say_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert main(["start", str(tmp_path / "mine"), "--slides"]) == 1
    assert "pip install" in capsys.readouterr().err
    assert not (tmp_path / "mine").exists()


def test_our_defaults_come_after_the_users_own_configuration(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "theirs")
    folders = start.lab_environment(tmp_path)["JUPYTER_CONFIG_PATH"].split(os.pathsep)
    assert folders == ["theirs", str(tmp_path)]
