"""Join a run's grades to those of earlier runs. Each student's latest real attempt counts."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from course.common.sheets import shown
from course.common.wording import a_few, quoted
from course.errors import CourseError
from course.grading.results.marks import ABSENT, GRADED, Grade, Mark
from course.grading.submissions.lms import ANONYMOUS

# A diagnosis that opens like this says what the student's own answer was.
SHOWS_THE_ANSWER = re.compile(r"your function returns `|^Your answer is `|^You chose ")


@dataclass(frozen=True)
class Replacement:
    old: Grade
    new: Grade
    is_settled: bool  # by the files' order, or by the instructor


@dataclass
class Joined:
    grades: list[Grade] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)


def join(
    earlier: list[Grade],
    fresh: list[Grade],
    *,
    named: Collection[str] = (),
    forgotten: Sequence[Grade] = (),
    judged: Collection[str] = (),
) -> Joined:
    """The files in `named` count whatever their age. `judged` has the answers with a mark."""
    pairs = _pairs(earlier, fresh)
    heirs = _heirs(forgotten, fresh, pairs)
    joined = Joined()
    for at, new in enumerate(fresh):
        old, dropped = pairs.get(at), heirs.get(at, [])
        if old and new.file not in named and (why := _why_not(new, old)):
            _note_left_out(new, old, "Another")
            # Work that was renamed waits under its old name, with all that belongs to it.
            joined.grades += [old, *(g for g in dropped if g.student.name != old.student.name)]
            joined.notices.append(
                f"{old.student.name} keeps the grade of an earlier run, as {new.file} {why}. To "
                f"count it all the same, add --forget {quoted(old.student.name)}."
            )
            continue
        grade = _succeeding(new, old) if old else new
        if old and old.status != ABSENT:
            _note_left_out(old, grade, "An earlier")
            is_settled = new.file in named or _is_in_order(new, old)
            joined.replacements.append(Replacement(old, new, is_settled))
        for each in dropped:
            grade = _with_what_was_kept(grade, _succeeding(new, each), judged)
            joined.replacements.append(Replacement(each, new, is_settled=True))
        joined.grades.append(grade)

    seen = {grade.student.name for grade in pairs.values()}
    kept = [grade for grade in earlier if grade.student.name not in seen]
    if fresh and (names := [grade.student.name for grade in kept if grade.status != ABSENT]):
        joined.notices.append(f"Kept from earlier runs: {a_few(names, most=8)}.")
    joined.grades = sorted(joined.grades + kept, key=lambda grade: grade.student.order)
    return joined


def announce(
    replacements: list[Replacement],
    before: list[Grade],
    after: list[Grade],
    retyped: Mapping[str, str],
) -> list[str]:
    """Say whose marks change. `before` and `after` are the grades with their marks by hand."""
    earlier = {grade.student.name: grade for grade in before}
    later = {grade.file: grade for grade in after}
    notices, doubtful = [], []
    for each in replacements:
        old, new = earlier[each.old.student.name], later[each.new.file]
        name, scores = new.student.name, [shown(grade.score) or "none" for grade in (old, new)]
        change = "from {} to {}".format(*scores)
        if not each.is_settled and (new.score or 0) < (old.score or 0):
            doubtful.append(f"{name}, {change}: --count {quoted(new.file)}")
        is_other_work = bool(old.fingerprint) and not _is_same_work(each.new, each.old)
        if is_other_work or _points(old) != _points(new) or old.student.name != name:
            was = f" (was {old.student.name})" if old.student.name != name else ""
            what = "handed in again" if is_other_work else "was graded again"
            score = f"stays {scores[0]}" if scores[0] == scores[1] else f"goes {change}"
            how = f" {what}, and {new.file} now counts"
            if new.file in retyped:  # a row of an exam's sheet, which nobody hands in
                how = f": {retyped[new.file]}"
            notices.append(f"{name}{was}{how}. The score {score}.")
    if doubtful:
        raise CourseError(
            "These scores would fall, and nothing shows whether the file is later than the work "
            "that was graded, so nothing was changed. To keep a grade, leave the file out. To "
            "count the file, add its option; any mark by hand that may be for another answer then "
            "gets a new row in manual.csv.\n  " + "\n  ".join(doubtful)
        )
    return notices


def _note_left_out(other: Grade, counted: Grade, which: str) -> None:
    """Name the answers that only the notebook of another run has."""
    blank = {name for name, mark in counted.marks.items() if mark.status == "unanswered"}
    own = [
        f"`{n}`" for n, mark in other.marks.items() if n in blank and mark.status != "unanswered"
    ]
    if own and ".ipynb" in other.file.lower() and other.fingerprint != counted.fingerprint:
        note = (
            f"{which} upload, {other.file}, has answers that the counted file lacks "
            f"({a_few(own, most=20)}). The instructor can mark these in manual.csv, or grade "
            f"that file again with --count {quoted(other.file)}."
        )
        if note not in counted.notes:
            counted.notes.append(note)


def _points(grade: Grade) -> dict[str, float]:
    return {name: mark.points or 0 for name, mark in grade.marks.items()}


def _pairs(earlier: Sequence[Grade], fresh: list[Grade]) -> dict[int, Grade]:
    """The earlier grade of each place in `fresh` that has one."""
    clues: list[Callable[[Grade], object]] = [
        lambda grade: grade.student.account,
        lambda grade: grade.student.name,
        lambda grade: grade.file,  # the same file, once read as another student's
    ]
    pairs: dict[int, Grade] = {}
    for clue in [*clues, _upload]:
        taken = {grade.student.name for grade in pairs.values()}
        old = [grade for grade in earlier if grade.student.name not in taken]
        new = {at: grade for at, grade in enumerate(fresh) if at not in pairs}
        counts = Counter(map(clue, [*old, *new.values()]))
        by_clue = {key: grade for grade in old if (key := clue(grade)) and counts[key] == 2}
        for at, grade in new.items():
            match = by_clue.get(clue(grade))
            if match and (clue is not _upload or _shares_a_name(grade, match)):
                pairs[at] = match
    return pairs


def _heirs(
    forgotten: Sequence[Grade], fresh: list[Grade], pairs: dict[int, Grade]
) -> dict[int, list[Grade]]:
    """The forgotten grades that live on in each place of `fresh`: its student's, or its work's."""
    own = _pairs(forgotten, fresh)
    heirs = {at: [grade] for at, grade in own.items()}
    had = {at: grade.fingerprint for at, grade in (pairs | own).items()}
    for old in (grade for grade in forgotten if grade not in own.values()):
        same = [at for at, new in enumerate(fresh) if new.fingerprint == old.fingerprint]
        renamed = [at for at in same if had.get(at) != old.fingerprint]
        if len(renamed) == 1:
            heirs.setdefault(renamed[0], []).append(old)
    return heirs


def _upload(grade: Grade) -> int:
    return grade.student.label.upload if grade.student.label else 0


def _shares_a_name(one: Grade, other: Grade) -> bool:
    """A group's members share an upload. An anonymous id, or the group's name, may hide either."""
    labels = [grade.student.label for grade in (one, other) if grade.student.label]
    systems, names = {label.system for label in labels}, {label.name for label in labels}
    return len(systems) == 2 if ANONYMOUS in systems else len(names) == 1


def _why_not(new: Grade, old: Grade) -> str | None:
    """Why the work of an earlier run should stand."""
    if (new.status == GRADED) != (old.status == GRADED):
        return None if new.status == GRADED else f"could not be graded ({new.status})"
    if new.fingerprint == old.fingerprint or _answered(old) < _answered(new) / 2:
        return None
    if _answered(new) < _answered(old) / 2:
        return "has far fewer answers"
    if _upload(new) and _upload(old) and _upload(new) != _upload(old):
        is_older = _upload(new) < _upload(old)
    else:
        is_older = new.fingerprint in old.replaced or new.modified < old.modified - 2
    return "is older" if is_older else None


def _is_in_order(new: Grade, old: Grade) -> bool:
    """Whether work that is not older is known to be the same or later. Release 0.1 kept no date."""
    is_numbered = bool(_upload(new) and _upload(old))
    return is_numbered or _is_same_work(new, old) or 0 < old.modified < new.modified


def _is_same_work(new: Grade, old: Grade) -> bool:
    """A fingerprint knows the files beside a notebook only by their sizes."""
    return new.fingerprint == old.fingerprint and all(
        _borrows_the_same(mark, new.marks.get(name, mark)) for name, mark in old.marks.items()
    )


def _borrows_the_same(before: Mark, now: Mark) -> bool:
    if before.borrowed is None:  # a record that did not keep it, so only the result can tell
        return not now.borrowed or _result(before) == _result(now)
    return before.borrowed == now.borrowed


def _answered(grade: Grade) -> int:
    return sum(mark.status != "unanswered" for mark in grade.marks.values())


def _succeeding(new: Grade, old: Grade) -> Grade:
    """The new grade, with what still holds of the old one."""
    student = new.student
    is_masked = student.system == ANONYMOUS and old.student.system != ANONYMOUS
    if is_masked or (student.label is None and student.name == old.student.name):
        student = old.student
    elif not _upload(new):  # only Canvas's names say what is late
        student = replace(student, is_late=old.student.is_late, people=old.student.people)
    elif student.name == old.student.name:
        student = replace(student, hides_group=old.student.hides_group)
    ids = {name: id_ for name, id_ in old.answer_ids.items() if _is_unchanged(name, new, old)}
    names = sorted({*old.former_names, old.student.name} - {student.name})
    former = sorted({*old.former_ids, *old.answer_ids.values()} - set(ids.values()))
    new = replace(new, student=student, answer_ids=ids, former_names=names, former_ids=former)
    if new.fingerprint == old.fingerprint:
        return replace(new, modified=old.modified, replaced=old.replaced)
    return replace(new, replaced=[*old.replaced, old.fingerprint])


def _with_what_was_kept(grade: Grade, heir: Grade, judged: Collection[str]) -> Grade:
    """One work, as its student's and as the heir of a forgotten grade, in one."""
    marked = {name: id_ for name, id_ in grade.answer_ids.items() if id_ in judged}
    student = grade.student if grade.student.label else heir.student
    return replace(
        grade,
        student=replace(student, is_late=grade.student.is_late or heir.student.is_late),
        answer_ids=grade.answer_ids | heir.answer_ids | marked,
        former_names=sorted({*grade.former_names, *heir.former_names}),
        former_ids=sorted({*grade.former_ids, *heir.former_ids}),
    )


def _is_unchanged(exercise: str, new: Grade, old: Grade) -> bool:
    if _is_same_work(new, old):
        return True
    if not old.file:  # from release 0.1, with no page that shows any answers
        return GRADED not in (new.status, old.status)
    before, now = old.marks.get(exercise), new.marks.get(exercise)
    if before is None or now is None:
        return False
    if before.text or now.text:  # an exam's cell that one release judged, the next may hand over
        return (before.text or before.source or "").split() == now.text.split()
    if before.source is None:  # release 0.1 kept the file's name and the diagnosis, but no code
        is_same_upload = _upload(new) == _upload(old) != 0
        return is_same_upload or "" != _evidence(before) == _evidence(now)
    is_same_code = before.source == now.source and _borrows_the_same(before, now)
    return is_same_code and _result(before) == _result(now)  # a variable that it reads may differ


def _result(mark: Mark) -> object:
    return mark.status, mark.value, _evidence(mark)


def _evidence(mark: Mark) -> str:
    """What a wrong answer gave. The advice below that is worded anew from release to release."""
    symptom = mark.message.removeprefix("Not yet. ").partition("\n")[0]
    return symptom if mark.status == "incorrect" and SHOWS_THE_ANSWER.search(symptom) else ""
