"""Choose which of one student's notebooks counts."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from course.common.wording import a_few, quoted
from course.grading.submissions import lms
from course.grading.submissions.file_names import UNFINISHED, words
from course.grading.submissions.fingerprint import fingerprint
from course.grading.submissions.intake import File, with_zips_opened
from course.grading.submissions.notebook import Notebook, Reader, UngradableError
from course.grading.submissions.prose import words_in

SAME_TIME = 2  # seconds: a zip's dates are no finer


class UndecidedError(UngradableError):
    def __init__(self, names: list[str]) -> None:
        reason = f"{a_few(names)} have different answers, and nothing shows which one counts."
        super().__init__("several notebooks", reason)
        self.names = names


@dataclass
class Candidate:
    file: File
    notebook: Notebook
    answers: dict[str, str]  # those that are no longer as they were handed out


@dataclass
class Chosen:
    file: File
    notebook: Notebook
    others: dict[str, File]  # the student's other files, by their paths as seen from the notebook
    fingerprint: str  # of this choice among these files


def choose(
    files: list[File],
    read: Reader,
    *,
    blank: Notebook,
    named: Collection[str] = (),
    settled: Collection[str] = (),
) -> Chosen:
    """`named` holds the files that the instructor picked, `settled` earlier runs' fingerprints."""
    opened, bad_zips = with_zips_opened(files)
    problems = [UngradableError("unreadable", reason) for reason in bad_zips]
    notebooks = sorted((f for f in opened if f.is_notebook), key=lambda f: (-f.modified, f.name))
    found = []
    for file in notebooks:
        try:
            notebook = read(file)
        except UngradableError as problem:
            problems.append(problem)
        else:
            answers = dict(notebook.answers.items() - blank.answers.items())
            found.append(Candidate(file, notebook, answers))
    if not found:
        reason = f"There is no .ipynb file, only {a_few(file.name for file in files)}."
        raise problems[0] if problems else UngradableError("no notebook", reason)

    everything = sorted(one.notebook.digest for one in found), sorted(f.size for f in opened)
    best = (
        next((one for one in found if one.file.name in named), None)
        or next((c for c in found if fingerprint(c.notebook.digest, everything) in settled), None)
        or _best(_worked_on(found, blank))
    )
    notes = best.notebook.notes
    if others := [file.name for file in notebooks if file is not best.file]:
        notes.append(f"{best.file.name} counted, and not {a_few(others)}.")
    notes += filter(None, (_left_out(one, best, blank) for one in found if one is not best))
    notes += [problem.reason for problem in problems if problem.status == "unreadable"]
    if _is_as_handed_out(best.notebook, blank):
        notes.append("The notebook is as it was handed out. Perhaps it was not saved.")
    beside = {_seen_from(best.file, file): file for file in opened if file is not best.file}
    return Chosen(best.file, best.notebook, beside, fingerprint(best.notebook.digest, everything))


def _worked_on(found: list[Candidate], blank: Notebook) -> list[Candidate]:
    return (
        [one for one in found if one.notebook.code != blank.code]
        or [one for one in found if not _is_as_handed_out(one.notebook, blank)]
        or found
    )


def _is_as_handed_out(notebook: Notebook, blank: Notebook) -> bool:
    """The same code, and no word added to the text. A release cuts sentences."""

    def counted(each: Notebook) -> Counter[str]:
        return Counter(word for cell in each.text_cells for word in words_in(cell.source))

    return notebook.code == blank.code and counted(notebook) <= counted(blank)


def _left_out(other: Candidate, best: Candidate, blank: Notebook) -> str:
    """What the student wrote in `other` alone, and how to make it count."""
    own = [name for name, _ in sorted(other.answers.items() - best.answers.items())]
    known = {cell.source.strip() for cell in best.notebook.text_cells + blank.text_cells}
    text = [cell for cell in other.notebook.text_cells if cell.source.strip() not in {"", *known}]
    kinds = {
        "answers that the counted file lacks": [f"`{n}`" for n in own if n not in best.answers],
        "different answers": [f"`{name}`" for name in own if name in best.answers],
        "text of its own": [f"cell {cell.number}" for cell in text],
    }
    held = [f"{kind} ({a_few(names, most=20)})" for kind, names in kinds.items() if names]
    if not held:
        return ""
    return (
        f"{other.file.name} has {' and '.join(held)}. The instructor can mark these in manual.csv, "
        f"or count that file instead with --count {quoted(other.file.name)}."
    )


def _best(found: list[Candidate]) -> Candidate:
    """The latest real attempt. `found` has the latest date first."""
    most = max(len(one.answers) for one in found)
    found = [one for one in found if len(one.answers) >= most / 2]
    if not any(map(_upload, found)):  # Canvas dates every file with the time of the download
        found = _latest(found)
    found = [one for one in found if not _is_draft(one)] or found
    last_upload = max(map(_upload, found))
    found = _latest([one for one in found if _upload(one) == last_upload])
    fullest = max(found, key=lambda one: len(one.answers))
    if all(one.answers.items() <= fullest.answers.items() for one in found):
        return fullest
    raise UndecidedError(sorted(one.file.name for one in found))


def _latest(found: list[Candidate]) -> list[Candidate]:
    return [one for one in found if found[0].file.modified - one.file.modified <= SAME_TIME]


def _upload(candidate: Candidate) -> int:
    return lms.upload_number(candidate.file.name)


def _is_draft(candidate: Candidate) -> bool:
    named = words(_own_name(candidate.file.parts[-1]))
    return "final" not in named and not UNFINISHED.isdisjoint(named)


def _own_name(name: str) -> str:
    label = lms.moodle(name) or lms.canvas(name)
    return label.rest if label and label.rest else name


def _seen_from(chosen: File, file: File) -> str:
    """A file outside the notebook's folder is taken to lie beside the notebook."""
    folder = chosen.parts[:-1]
    is_within = file.parts[:-1][: len(folder)] == folder
    parts = file.parts[len(folder) :] if is_within else file.parts[-1:]
    return "/".join(map(_own_name, parts))
