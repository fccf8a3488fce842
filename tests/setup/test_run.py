"""run.py, with venv and pip replaced by recorders."""

import importlib.util
import shutil
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


def load(folder):
    spec = importlib.util.spec_from_file_location("run", folder / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    run = load(tmp_path)
    clone = SimpleNamespace(run=run, installs=[], commands=[], cleared=[], pip=lambda: 0)

    def create(folder, clear, **_):
        clone.cleared.append(clear)
        if clear:
            shutil.rmtree(folder, ignore_errors=True)
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()

    def call(command, **_):
        if "pip" in command:
            clone.installs.append(command[-1])
            return clone.pip()
        clone.commands.append(command[command.index("-m") + 1 :])
        return 0

    monkeypatch.setattr(venv, "create", create)
    monkeypatch.setattr(run.subprocess, "call", call)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    return clone


def test_installs_once_and_then_only_starts(clone, capsys):
    clone.run.main([])
    assert "Installing" in capsys.readouterr().out
    clone.run.main(["grade", "a b.zip"])
    assert capsys.readouterr().out == ""
    assert clone.installs == ["."]
    assert clone.commands == [["course", "start"], ["course", "grade", "a b.zip"]]


def test_extras_are_installed_only_for_the_command_that_needs_them(clone):
    for arguments in ([], ["test"], [], ["start", "--slides"], ["test"]):
        clone.run.main(arguments)
    assert clone.installs == [".", ".[test]", ".[slides]"]


def test_changed_dependencies_are_installed_in_place(clone):
    clone.run.main([])
    (clone.run.ROOT / "pyproject.toml").write_text("# changed", encoding="utf-8")
    clone.run.main([])
    assert clone.cleared == [True, False]


def test_an_interrupted_install_starts_afresh(clone):
    def interrupt():
        raise KeyboardInterrupt

    clone.pip = interrupt
    with pytest.raises(SystemExit, match="Run this again"):
        clone.run.main([])
    clone.pip = lambda: 0
    clone.run.main([])
    assert clone.cleared == [True, True]
    assert clone.commands == [["course", "start"]]


def test_an_extra_that_fails_offline_leaves_the_course_working(clone):
    clone.run.main([])
    clone.pip = lambda: 1
    with pytest.raises(SystemExit, match="Check the network"):
        clone.run.main(["test"])
    clone.run.main([])
    assert clone.installs == [".", ".[test]"]


def test_a_python_without_venv_is_told_what_to_install(clone, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="python3-venv"):
        clone.run.main([])


def test_an_old_python_is_told_what_to_install(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"this is Python 3\.9\."):
        patch.setattr(sys, "version_info", (3, 9, 18))
        load(ROOT)
