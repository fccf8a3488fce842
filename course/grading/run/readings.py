"""Answers that would get another mark if the notebook were read in another way."""

from contextlib import suppress

from checkers.engine.exercise import Exercise
from course.grading.run.afterthoughts import cell_that_changes, form
from course.grading.run.judge import Judge, Verdicts, letters_tried
from course.grading.run.protocol import Held
from course.grading.run.runner import Run, Runner
from course.grading.submissions.notebook import UngradableError


def other_readings(verdicts: Verdicts, run: Run, judge: Judge, runner: Runner) -> dict[str, str]:
    """What to tell the instructor, by exercise."""
    held = run.held | _replaced_functions(verdicts, run, judge, runner)
    earlier = {name: verdict.observation for name, verdict in verdicts.items()}
    found = {}
    for exercise in judge.key.assignment.exercises:
        name, verdict = exercise.name, verdicts[exercise.name]
        others = [] if verdict.is_right else held.get(name, [])
        cells = [
            each.cell
            for each in others
            if each.observation
            and judge.on_all_inputs(exercise, each.observation, earlier).is_right
        ]
        if letters := letters_tried(exercise, run):
            reason = f"The notebook tries the letters {', '.join(letters)}."
        elif verdict.overrules_name:
            reason = "What `check` was given is right, but the answer under that name is wrong."
        elif cell := _spoilt_in(exercise, verdicts, run, judge):
            reason = f"It was right at its last check, but cell {cell} makes it wrong."
        elif cells:
            reason = f"Cell {cells[0]} has a right answer, but another took its place."
        elif any(not each.observation for each in others):
            reason = f"Cell {others[0].cell} has another version, which could not be tried."
        else:
            continue
        earned, change = ("its points", "take") if verdict.is_right else ("0", "give")
        found[name] = (
            f"`{name}` earned {earned}. {reason} To {change} the points, add a row to manual.csv."
        )
    return found


def _spoilt_in(exercise: Exercise, verdicts: Verdicts, run: Run, judge: Judge) -> int | None:
    """The cell that leaves a wrong answer in the place of one that was checked and right."""
    verdict = verdicts[exercise.name]
    named = [o.observation for o in run.observed.get(exercise.name, []) if not o.is_renamed]
    if exercise.kind == "function" or not (verdict.is_right and named) or named[-1] == named[0]:
        return None
    earlier = {name: each.observation for name, each in verdicts.items()}
    if judge.on_all_inputs(exercise, named[-1], earlier).is_right:
        return None
    if form(named[-1].get("value")) != form(verdict.observation.get("value")):
        return None
    return cell_that_changes(exercise.name, judge.notebook.cells)


def _replaced_functions(
    verdicts: Verdicts, run: Run, judge: Judge, runner: Runner
) -> dict[str, list[Held]]:
    """Only a wrong function that had other versions costs a further run."""
    functions = [question for question in judge.key.questions() if question.kind == "function"]
    asked = {q.name for q in functions if q.name in run.held and not verdicts[q.name].is_right}
    questions = [
        q._replace(looks_back=True) if q.name in asked else q._replace(inputs=[])
        for q in judge.key.questions()
    ]
    with suppress(UngradableError):
        if asked:
            held = runner.run(questions).held
            return {name: held[name] for name in asked & held.keys()}
    return {}
