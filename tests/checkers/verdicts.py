"""Print, as JSON, all that the checkers say where NumPy is the only library.

test_in_pyodide.py runs this on the desktop and on Pyodide, and compares the two.
"""

import argparse
import ast
import importlib
import io
import json
import linecache
import os
import re
import sys
import tomllib
import warnings
from contextlib import redirect_stdout, suppress
from dataclasses import asdict
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

import numpy as np

from checkers import check
from checkers.engine import catalog, record, tracer, worked
from checkers.engine.notebooks import read_cells, source
from checkers.engine.observe import observe
from tests.checkers.answers import numpy_style

ROOT = Path(__file__).parents[2]
LIBRARIES = {"helpers", "matplotlib", "pandas", "pytest", "scipy", "sklearn"}


class Absent(ModuleType):
    """Stands for a library and all that is in it, so that importing it does no harm."""

    calls = 0
    may_be_called = False

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args, **keywords):
        Absent.calls += 1
        if not Absent.may_be_called:
            raise ModuleNotFoundError(self.__name__)
        return self

    def __format__(self, spec):
        return "<Absent>"


class Importer:
    def find_spec(self, name, path, target=None):
        is_absent = name.partition(".")[0] in LIBRARIES
        return ModuleSpec(name, self, is_package=True) if is_absent else None

    def create_module(self, spec):
        return Absent(spec.name)

    def exec_module(self, module):
        pass


def run(code, notebook):
    """Run as much of a cell as can be run."""
    file = f"cell {hash(code)}"
    linecache.cache[file] = (len(code), None, code.splitlines(), file)
    for statement in ast.parse(code).body:
        with suppress(Exception), redirect_stdout(io.StringIO()):
            exec(compile(ast.Module([statement], []), file, "exec"), notebook)


def stored(lesson):
    """The lesson's RIGHT and WRONG answers, unless it takes real data to write them down."""
    Absent.may_be_called = True
    try:
        tables = vars(importlib.import_module(f"tests.checkers.answers.lesson_{lesson}"))
    except Exception:  # what it does with an absent library can fail in any way
        tables = {}
    Absent.may_be_called = False
    return tables.get("RIGHT", {}), tables.get("WRONG", {})


def answers(lesson, options):
    """An exercise's name, a label, an answer, and the solutions notebook up to that place."""
    right, wrong = stored(lesson)
    paths = ROOT.glob(f"tests/checkers/batches/*/{lesson}.toml") if options.all else []
    written = {
        path.parent.name: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(paths)
    }
    offered = [each.name for each in catalog.exercises(lesson) if not each.on_real_data]
    notebook = {"__name__": "__main__"}
    for cell in read_cells(min(ROOT.glob(f"solutions/{lesson}_*.ipynb")).read_bytes()):
        if cell["cell_type"] == "code" and not source(cell).startswith("check("):
            run(source(cell), notebook)
        for name in (name for name in worked.definitions(cell) if name in offered):
            for number, (answer, *_) in enumerate(
                wrong.get(name, [])[: None if options.all else 4]
            ):
                yield name, f"wrong {number}", answer, notebook
            for batch, entries in written.items():
                for number, entry in enumerate(entries.get(name, []), start=1):
                    own = {key: value for key, value in notebook.items() if key != name}
                    run(entry["code"], own)
                    if name in own:
                        kind = "wrong" if "mistake" in entry else "right"
                        yield name, f"{kind} {batch} {number}", own[name], own
            for number, answer in enumerate(right.get(name, []) + numpy_style.RIGHT.get(name, [])):
                yield name, f"right {number}", answer, notebook
            if catalog.find(name).kind == "function":
                yield name, "right on NumPy integers", numpy_style.counted(notebook[name]), notebook
            if name in notebook:  # last, since later exercises may build on it
                yield name, "right solution", notebook[name], notebook


def verdicts(lesson, options):
    for name, label, answer, notebook in answers(lesson, options):
        exercise, Absent.calls = catalog.find(name), 0
        result = eval("check(name, answer)", notebook, {"name": name, "answer": answer})
        if Absent.calls or "Absent" in result.message:
            continue
        yield f"{label}: {name}", said(result)
        if label.startswith("right") and exercise.kind == "function":
            for seed in range(1, options.seeds + 1):
                result = exercise.judge(observe(answer, exercise.inputs(seed)), seed=seed)
                yield f"{label}: {name}, seed {seed}", said(result)


def said(result):
    """Each version of Python and of NumPy has its own words for an error."""
    message = re.sub(r"(?<=Error): .*?\.(?=\s)", "", result.message)
    return [result.status, result.mistake, message]


def runaways():
    def loop(labels):
        while True:
            pass

    @cache  # each call passes through C, and so takes room on the machine's own stack
    def deeper(depth):
        return deeper(depth + 1)

    yield "runaway: recursion", check("spam_share", lambda labels: deeper(0)).mistake
    tracer.SECONDS_PER_CALL = 0.05
    yield "runaway: loop", check("spam_share", loop).mistake


def inputs(lesson, seeds):
    for exercise in catalog.exercises(lesson):
        for seed in range(seeds + 4):
            yield f"inputs: {exercise.name}, seed {seed}", exercise.inputs(seed)


def questions(count):
    for name, skill in catalog.skills().items():
        for seed in range(count):
            question = skill.question(seed)
            values = [question.key, *(wrong.value for wrong in question.wrong_answers)]
            messages = [question.judge(question.written(value)).message for value in values]
            yield f"question: {name}, seed {seed}", [asdict(question), messages]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--all", action="store_true", help="every wrong answer, and the batches")
    parser.add_argument("--seeds", type=int, default=1, help="further inputs for right answers")
    parser.add_argument("--questions", type=int, default=10, help="for each skill")
    options = parser.parse_args()
    sys.meta_path.insert(0, Importer())
    os.environ[record.SWITCH] = "off"
    tracer.SECONDS_IF_WRONG = tracer.SECONDS_IN_ALL  # or a busy machine would see fewer results
    warnings.simplefilter("ignore")

    found = dict(questions(options.questions))
    for lesson in catalog.lessons():
        found.update(inputs(lesson, options.seeds))
        found.update(verdicts(lesson, options))
    found.update(runaways())
    print(json.dumps(found, default=lambda value: np.asarray(value).tolist()))


if __name__ == "__main__":
    main()
