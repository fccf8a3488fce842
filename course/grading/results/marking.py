"""Offer answers for marking: all of them in manual.csv, and a share in each marker's file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from course.common import sheets
from course.errors import CourseError
from course.grading.results.manual import COLUMNS, MANUAL, MARKING, Marked, Row
from course.grading.results.record import Pin
from helpers.evaluation.reader.tables import plain

MARKERS_COLUMNS = ["exercise", "rubric", "answer", "points", "out_of", "comment", "answer_id"]
ANSWER_CHARACTERS = 30_000  # Excel breaks a row whose cell has more than 32,767

Cells = dict[str, str]


def check_names(markers: Sequence[str]) -> None:
    for name in markers:
        if not re.fullmatch(r"\w[\w -]*", name):
            raise CourseError(f"A marker's name becomes a file's name, and {name!r} cannot.")
    if len({name.casefold() for name in markers}) < len(markers):
        raise CourseError("Give each marker a name of their own.")


def updated_sheets(
    out: Path,
    marked: Marked,
    rows: list[Row],
    worth: dict[str, float],
    rubrics: Mapping[str, Sequence[str]],
    markers: list[str],
    pins: Mapping[str, Pin],
) -> tuple[dict[Path, bytes], list[Row]]:
    """The sheets that need a change, and the rows that stay, with the numbers that they get."""
    answers: dict[str, Cells] = {}
    unmarked = []
    for grade in marked.grades:
        for name, mark in grade.marks.items():
            answer_id = grade.answer_ids[name]
            if mark.text or answer_id in marked.changed:
                code = "\n\n".join(filter(None, [mark.source, mark.borrowed]))
                text = (mark.text or code).strip().replace("\0", "")
                answers[answer_id] = {
                    "student": sheets.as_text(grade.student.name),
                    "exercise": name,
                    "out_of": sheets.shown(worth[name]),
                    "answer": sheets.as_text(text[:ANSWER_CHARACTERS]),
                    "rubric": "\n".join(f"• {line}" for line in rubrics.get(name, ())),
                    "answer_id": answer_id,
                }
            if mark.text and not mark.is_manual:
                unmarked.append(answer_id)

    wanted = [cells for id_, cells in answers.items() if id_ not in marked.offered]
    additions = {out / MANUAL: sorted(wanted, key=lambda cells: cells["exercise"])}
    paths = [out / MARKING / f"{name}.csv" for name in markers]
    for path, ids in _dealt(unmarked, rows, paths).items():
        additions[path] = [answers[id_] | {"student": ""} for id_ in ids]
    files = {}
    staying = [row for row in rows if row.path not in additions]
    for path, new in additions.items():
        changes: dict[int, Cells | None] = {}
        dropped = 0
        for row in (row for row in rows if row.path == path):
            cells = answers.get(row.answer_id)
            if row.is_untouched and row.answer_id and cells is None:
                changes[row.number] = None
                dropped += 1
                continue
            staying.append(replace(row, number=row.number - dropped))
            if cells and (change := _renewed(row, cells, pins.get(row.key))):
                changes[row.number] = change
        if new or changes or not sheets.exists(path):
            files[path] = _updated(path, changes, new)
    return files, staying


def _renewed(row: Row, cells: Cells, pin: Pin | None) -> Cells:
    """The cells to change. What somebody has written is never among them."""
    if row.is_untouched:
        return cells if sheets.shown(row.out_of) != cells["out_of"] else {}
    if row.out_of == 0 and cells["out_of"] != "0":  # it was filled in before there were points
        return {"out_of": sheets.shown(pin.out_of) if pin and pin.out_of else cells["out_of"]}
    return {}


def _dealt(unmarked: list[str], rows: list[Row], paths: list[Path]) -> dict[Path, list[str]]:
    """Each new answer goes to the marker with the fewest. The ids' order gives no name away."""
    held = [row for row in rows if row.path.parent.name == MARKING and row.path.name != MANUAL]
    load = {path: sum(row.path == path for row in held) for path in paths}
    dealt: dict[Path, list[str]] = {path: [] for path in paths}
    for answer_id in sorted(set(unmarked) - {row.answer_id for row in held}) if paths else ():
        dealt[min(paths, key=lambda path: load[path] + len(dealt[path]))].append(answer_id)
    return dealt


def _updated(path: Path, changes: Mapping[int, Cells | None], new: list[Cells]) -> bytes:
    """The sheet as it was saved, with its outdated rows renewed or dropped, and new ones below."""
    columns = COLUMNS if path.name == MANUAL else MARKERS_COLUMNS
    if not sheets.exists(path):
        rows = [[cells.get(column, "") for column in columns] for cells in new]
        return sheets.as_file([columns, *rows])
    sheet = sheets.read(path, expect=columns)
    rows = sheet.as_saved()
    header = rows[len(sheet.layout.above)]
    header += [column for column in columns if sheet.column(column) is None]

    def laid_out(cells: Cells, row: Sequence[str] = ()) -> list[str]:
        by_title = {plain(title): cell for title, cell in cells.items()}
        pairs = zip_longest(header, row, fillvalue="")
        return [by_title.get(plain(title), cell) for title, cell in pairs]

    kept = []
    for number, row in enumerate(rows, start=1):
        if number not in changes:
            kept.append(row)
        elif cells := changes[number]:
            kept.append(laid_out(cells, row))
    return sheet.rewritten([*kept, *map(laid_out, new)])
