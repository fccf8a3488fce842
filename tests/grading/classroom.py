"""Submissions for the tests, made by editing the solutions, and a way to grade them."""

import csv
import html
import json
import os
import re

from course import content
from course.cli import main


class Work:
    """A notebook that starts with every answer right. Each edit returns it, for chaining."""

    def __init__(self, lesson="02", part="solutions"):
        path = next(content.folder(part).glob(f"{lesson}_*.ipynb"))
        self.notebook = json.loads(path.read_bytes())
        self.cells = self.notebook["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def index(self, pattern):
        return next(
            at
            for at, cell in enumerate(self.cells)
            if cell["cell_type"] == "code" and re.search(pattern, cell["source"], re.MULTILINE)
        )

    def answer_index(self, name):
        return self.index(rf"^(def {name}\(|{name} =)")

    def check_index(self, name):
        return self.index(rf'check\("{name}"')

    def insert(self, at, source):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}
        self.cells.insert(at, cell)
        return self

    def early(self, source):
        """A cell between the imports and the first answer."""
        return self.insert(self.index("from checkers import") + 1, source)

    def last(self, source):
        return self.insert(len(self.cells), source)

    def answer(self, name, source):
        self.cells[self.answer_index(name)]["source"] = source
        return self

    def formula(self, name, expression):
        return self.answer(name, f"def {name}(tp, fp, fn, tn):\n    return {expression}")

    def check(self, name, source):
        self.cells[self.check_index(name)]["source"] = source
        return self

    def edit(self, change):
        change(self)
        return self

    def __bytes__(self):
        return json.dumps(self.notebook).encode()


def hand_in(folder, files):
    for name, work in files.items():
        path = folder / os.fsdecode(name.encode())  # UTF-8, whatever the locale
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(work))
    return folder


def run(*arguments):
    return main([str(argument) for argument in arguments])


def grade(path, out, *options, lesson="02"):
    assert run("grade", path, "--lesson", lesson, "--out", out, *options) == 0
    return {row["student"]: row for row in rows(out / "grades.csv")}


def rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def lost(row):
    """The exercises that earned 0."""
    return {name for name, points in list(row.items())[4:] if points == "0"}


def page_text(path):
    return html.unescape(re.sub(r"<[^>]*>", "", path.read_text(encoding="utf-8")))
