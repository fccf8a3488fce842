"""What an answer takes from outside its own cells, so that a change there is a new answer."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from course.grading import limits
from course.grading.submissions.code_names import FUNCTION, defined_names, given_to_check
from course.grading.submissions.notebook import Notebook

STATEMENT = re.compile(r"\n(?=[\w@#])")  # at the top level, whether or not the code parses
ALIAS = re.compile(r"\b(\w+) as (\w+)")
WORD = re.compile(r"\w+")


def borrowed(
    exercises: Collection[str], notebook: Notebook, beside: Mapping[str, bytes]
) -> dict[str, str]:
    """The helper functions, modules' code and files that each answer's names lead to."""
    modules = _modules(notebook.code, beside)
    definitions = defaultdict(list)
    for code in [notebook.code, *modules]:
        for statement in STATEMENT.split(code):
            for name in defined_names(statement):
                # A notebook's other variables are reused from one exercise to the next.
                if code in modules or name in exercises or FUNCTION.match(statement):
                    definitions[name].append(statement.strip())
    aliases = {new: old for old, new in ALIAS.findall("\n".join([notebook.code, *modules]))}
    aliases |= {
        name: given for name, given in given_to_check(notebook.code).items() if given != name
    }

    found = {}
    for exercise in exercises:
        own = notebook.answers.get(exercise, "")
        names, waiting = set(exercises) - {exercise}, {exercise, *WORD.findall(own)}
        used: set[str] = set()
        while waiting := waiting - names:
            names |= waiting
            statements = {each for name in waiting for each in definitions.get(name, ())}
            used |= statements
            others = {aliases[name] for name in waiting & aliases.keys()}
            waiting = others.union(*map(WORD.findall, statements))
        code = "\n".join([own, *used])
        files = [
            f"# {name}: {hashlib.sha256(data).hexdigest()[:12]}"
            for name, data in beside.items()
            if not name.endswith((".py", ".ipynb")) and PurePosixPath(name).name in code
        ]
        found[exercise] = "\n\n".join(sorted(each for each in used if each not in own) + files)
    return found


def _modules(code: str, beside: Mapping[str, bytes]) -> list[str]:
    """Those that the notebook names, or that one of those does."""
    waiting = {
        PurePosixPath(name.removesuffix("/__init__.py")): data
        for name, data in beside.items()
        if name.endswith(".py") and len(data) < limits.CODE_BYTES
    }
    found = [code]
    for each in found:
        named = set(WORD.findall(each))
        for path in [path for path in waiting if path.stem in named]:
            found.append(waiting.pop(path).decode(errors="replace").replace("\r\n", "\n"))
    return found[1:]
