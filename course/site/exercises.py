"""The exercises' pages: a lesson's exercises notebook, with a place for each answer."""

import json
import re

from markupsafe import Markup

from checkers.engine import catalog, worked
from checkers.engine.exercise import Choice, Exercise
from checkers.engine.notebooks import Cell, source
from course.errors import CourseError
from course.grading.submissions.code_names import checked_names, defined_names
from course.site import cells, running
from course.site.pages import TEMPLATES, Lesson, Site

# The page has buttons for these, and its own words on how to use them.
HOW_TO_ANSWER = re.compile(r"\n\n.*`hint`.*")
IN_QUOTES = re.compile(r",? between the quotes| Give its letter in quotes.*")
OPTION = re.compile(r"^- \*\*([a-z])\.\*\* (.*)", re.MULTILINE)  # moves into its radio button
WRITTEN_ANSWER = re.compile(r'```python\n\w+ = """\n(.*?)\n"""\n```', re.DOTALL)
FOLDED_IMPORTS = Markup(
    '<details class="drawing"><summary>What the notebook imports. Of these, the page has only '
    "NumPy</summary>{}</details>"
)
IMPORTS_THE_CHECKERS = re.compile(r"\n*^from checkers import .*", re.MULTILINE)


def add(site: Site) -> None:
    for lesson, after in zip(site.lessons, [*site.lessons[1:], None], strict=True):
        if lesson.exercise_cells:
            _add_page(site, lesson, after)


def _add_page(site: Site, lesson: Lesson, after: Lesson | None) -> None:
    first, *rest = _tasks(lesson.exercise_cells)
    answers = _answer_cells(lesson)
    given = [cell for cell in rest if cell["cell_type"] == "code" and cell["id"] not in answers]
    outputs = dict(running.outputs(given, f"exercises/{lesson.name}.ipynb"))
    body, task, given_code = [], "", {}
    for cell in rest:
        if cell["cell_type"] == "markdown":
            task += f"{source(cell)}\n"
            body.append(cells.prose(OPTION.sub("", IN_QUOTES.sub("", source(cell)))))
        elif cell["id"] in answers:
            body.append(_exercise(site, answers[cell["id"]], cell, task))
            task = ""
        elif code := IMPORTS_THE_CHECKERS.sub("", source(cell)).strip():
            given_code[cell["id"]] = code
            shown = cells.code(code) + cells.outputs(site, outputs[cell["id"]])
            shown = FOLDED_IMPORTS.format(shown) if cell is rest[0] else shown
            body.append(Markup('<div class="cell">{}</div>').format(shown))
    exercises = catalog.exercises(lesson.id)
    site.add_page(
        lesson.exercises_page,
        "exercises.html",
        title=f"Exercises: {lesson.title}",
        lesson=lesson,
        after=after,
        opening=cells.prose(HOW_TO_ANSWER.sub("", source(first))),
        body=body,
        points=sum(exercise.max_points for exercise in exercises),
        points_elsewhere=sum(each.max_points for each in exercises if each.on_real_data),
        notebook=json.loads(site.copy[f"exercises/{lesson.name}.ipynb"]),
        given=given_code,
    )


def _tasks(notebook: list[Cell]) -> list[Cell]:
    """The cells up to the last check, without the checks and the offers of hints."""
    is_check = [cell["cell_type"] == "code" and checked_names(source(cell)) for cell in notebook]
    end = max(index for index, checks in enumerate(is_check) if checks)
    return [
        cell
        for cell, checks in zip(notebook[:end], is_check, strict=False)
        if not checks and not source(cell).startswith("#hint(")
    ]


def _answer_cells(lesson: Lesson) -> dict[str, Exercise]:
    """The exercise that each stub is for, by the stub's id."""
    code = [cell for cell in lesson.exercise_cells if cell["cell_type"] == "code"]
    found = {}
    for exercise in catalog.exercises(lesson.id):
        stub = next((cell for cell in code if exercise.name in defined_names(source(cell))), None)
        if stub is None:
            raise CourseError(
                f"exercises/{lesson.name}.ipynb has no cell for {exercise.name}. Run: "
                "metrics-course exercises"
            )
        if stub["id"] in found:
            raise CourseError(f"In solutions/{lesson.name}.ipynb, {exercise.name} needs a cell.")
        found[stub["id"]] = exercise
    return found


def _exercise(site: Site, exercise: Exercise, stub: Cell, task: str) -> Markup:
    solution = worked.answer(exercise.lesson, exercise.name) if site.has_solutions else ""
    html = TEMPLATES.get_template("exercise.html").render(
        exercise=exercise,
        cell=stub["id"],
        options=_options(exercise, task) if isinstance(exercise, Choice) else {},
        hints=[cells.prose(hint) for hint in exercise.numbered_hints],
        solution=cells.prose(WRITTEN_ANSWER.sub(r"> \1", solution)),
    )
    return Markup(html)


def _options(choice: Choice, task: str) -> dict[str, Markup]:
    options = {letter: cells.prose(text) for letter, text in OPTION.findall(task)}
    if options.keys() != choice.options.keys():
        raise CourseError(
            f"In lesson {choice.lesson}'s solutions, the task of {choice.name} needs one line like "
            f"`- **a.** text` for each of its options: {', '.join(sorted(choice.options))}."
        )
    return options
