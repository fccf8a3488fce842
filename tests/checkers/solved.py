"""The answers of the solutions notebooks, for tests to judge."""

import json
from functools import cache

from checkers import catalog, worked
from checkers.observe import observe


@cache
def namespace(lesson):
    """What the lesson's solutions notebook defines. Each answer is as it was at its check."""
    names, answers = {}, {}
    for cell in worked.cells(lesson):
        if cell["cell_type"] == "code":
            exec(worked.source(cell), names)
            names["check"] = answers.__setitem__
    return names | answers


def judged(name, answer, seed=0):
    """The verdict by the grader's route, with the worked answers to whatever it builds on."""
    exercise = catalog.find(name)
    earlier = {need: observe(namespace(exercise.lesson)[need], []) for need in exercise.needs}
    observation = json.loads(json.dumps(observe(answer, exercise.inputs(seed))))
    return exercise.judge(observation, seed=seed, earlier=earlier)
