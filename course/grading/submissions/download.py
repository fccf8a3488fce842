"""Work out whose each file is. Where the names allow two readings, stop and say how to choose."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import takewhile

from course import content
from course.common.wording import a_few
from course.errors import CourseError
from course.grading.submissions import lms, notebook
from course.grading.submissions.file_names import is_nobody, other_person, personal_words, stem
from course.grading.submissions.intake import File, with_zips_opened
from course.grading.submissions.students import Student, Submission

# A loose file of these kinds is taken for the instructor's own, not for a student's mistake.
NOT_WORK = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".md", ".txt", ".log")
COURSE_FOLDERS = {"my-course", "exercises", "notebooks"}


class Download:
    """All that was handed in. A depth is the place in a file's path of the part that names it."""

    def __init__(self, files: list[File], read: notebook.Reader, blank: notebook.Notebook) -> None:
        self.files = [file for file in files if not _is_loose_note(file)]
        self.read, self.blank, self.handout = read, blank, stem(blank.name)
        self.deepest = max((len(file.parts) for file in self.files), default=1) - 1
        self.lessons = {path.stem for path in content.files("notebooks")} - {self.handout}

    def submissions(
        self, names_from: str | None = None, *, known: Collection[str] = ()
    ) -> list[Submission]:
        """`names_from` is "canvas" or a level of the path. `known` names earlier runs' students."""
        if names_from is None:
            found = self._recognised(known)
        elif names_from == "canvas":
            found = self._grouped(self.deepest, self._all_canvas_labels())
        else:
            found = self._grouped(int(names_from) - 1, {})
        first: dict[str, Submission] = {}
        for each in found:
            if (other := first.setdefault(each.student.name, each)) is not each:
                raise CourseError(
                    f"{other.files[0].name} and {each.files[0].name} would both be "
                    f"{each.student.name}'s. If they are two people's, rename one. If not, take "
                    "out the one that does not count."
                )
        return found

    def left_out(self, found: list[Submission]) -> list[str]:
        """The files that are nobody's, though of a kind that a student might hand in."""
        owned = {file.name for each in found for file in each.files}
        return sorted({file.name for file in self.files if not _is_note(file)} - owned)

    def _recognised(self, known: Collection[str]) -> list[Submission]:
        depth = self._wrapper_depth()
        labels = lms.canvas_labels(f.parts[depth] for f in self.files if len(f.parts) == depth + 1)
        odd = lms.unlike_canvas(labels)
        if odd and odd != labels.keys():
            raise self._unclear(f"It is not clear whether Canvas named {a_few(sorted(odd))}.")
        found = self._grouped(depth, {} if odd else labels)

        # One student among many may upload two notebooks. If most do, the names are not Canvas's.
        on_canvas = [each for each in found if each.student.system == lms.CANVAS]
        crowded = [each for each in on_canvas if self._has_unrelated_uploads(each, labels)]
        if crowded and len(crowded) >= len(on_canvas) / 2:
            raise self._several(crowded[0].student, crowded[0].files)
        everyone = {*known, *(each.student.name for each in found)}
        for each in found:
            if each.student.label is None:
                self._require_one_person(each, depth, everyone)
        self._require_no_names_inside([each for each in found if each.student.label is None], depth)
        return found

    def _grouped(self, depth: int, canvas: Mapping[str, lms.Label]) -> list[Submission]:
        found: dict[object, Submission] = {}
        # What lies above both the names and all the notebooks, as a syllabus may, is nobody's.
        top = min([depth + 1, *(len(f.parts) for f in self.files if f.is_notebook or f.is_zip)])
        for file in self.files:
            labels = (lms.moodle(part) or canvas.get(part) for part in file.parts)
            if label := next(filter(None, labels), None):
                student = Student(label.student, label)
            elif len(file.parts) > depth + 1:
                student = Student(file.parts[depth])
            elif _is_note(file) or len(file.parts) < top:
                continue
            else:
                student = Student(stem(file.parts[-1]))
            # An id keeps two people of one name apart, and so does the folder that they are in.
            key = student.account or (file.parts[:-1][:depth], student.name)
            found.setdefault(key, Submission(student, [])).files.append(file)
        return sorted(found.values(), key=lambda each: each.student.order)

    def _wrapper_depth(self) -> int:
        """How many folders wrap the whole class, as when a folder was zipped."""
        levels = map(set, zip(*(file.parts[:-1] for file in self.files), strict=False))
        depth = len(list(takewhile(lambda one: len(one) == 1 and one - COURSE_FOLDERS, levels)))
        inside = {file.parts[depth] for file in self.files if file.is_notebook or file.is_zip}
        if depth == 0 or lms.canvas_labels(inside):
            return depth
        folder = self.files[0].parts[depth - 1]
        people = {self._person(name, folder) for name in inside}
        # The last folder may instead be the only student's, with versions of one notebook.
        if people == {()} or (len(people) == 1 and not is_nobody(folder, handout=self.handout)):
            return depth - 1
        return depth

    def _require_one_person(self, found: Submission, depth: int, everyone: set[str]) -> None:
        """A folder or a zip may hold one student's versions, or the work of a whole section."""
        name = found.student.name
        files = [file for file in with_zips_opened(found.files)[0] if file.is_notebook]
        inner = [file for file in files if len(file.parts) > depth + 1]
        people = defaultdict(list)
        for file in files:
            below = takewhile(lambda part: part != "my-course", file.parts[depth + 1 :])
            people[self._person("/".join(below), name)].append(file)
        if is_nobody(name, handout=self.handout) and inner and (len(inner) > 1 or any(people)):
            raise self._several(found.student, inner)
        for file in inner:
            other = stem(file.parts[-1])
            if other != name and other in everyone and self._person(other, name):
                raise self._unclear(f"{file.name} could be {name}'s or {other}'s.")
        if self._are_several(people):
            raise self._several(found.student, files)

    def _require_no_names_inside(self, found: list[Submission], depth: int) -> None:
        """Folders with one notebook each may still be sections, if most hold another name."""
        folders, examples = 0, {}
        for each in found:
            files = with_zips_opened(each.files)[0]
            inner = [f for f in files if f.is_notebook and len(f.parts) > depth + 1]
            work = [file for file in inner if stem(file.name) not in self.lessons]
            people = [other_person(f.name, each.student.name, handout=self.handout) for f in work]
            folders += bool(inner)
            if people and all(people):
                examples[people[0]] = work[0].name
        if len(examples) > max(1, folders / 2):
            names = a_few(examples.values())
            raise self._unclear(f"The outer or the inner names could be the students': {names}.")

    def _has_unrelated_uploads(self, found: Submission, labels: Mapping[str, lms.Label]) -> bool:
        people, uploads = defaultdict(list), defaultdict(set)
        for file in found.files:
            if file.is_notebook or file.is_zip:
                label = next(labels[part] for part in file.parts if part in labels)
                people[self._person(label.rest, label.name)].append(file)
                uploads[label.rest].add(label.upload)
        return any(len(numbers) > 1 for numbers in uploads.values()) or self._are_several(people)

    def _are_several(self, people: Mapping[tuple[str, ...], list[File]]) -> bool:
        if len(people) < 2:
            return False
        attempts = {person for person, files in people.items() if any(map(self._is_attempt, files))}
        if attempts == {()}:  # the work has a name like hw, so the other notebooks are on the side
            return False
        return len(attempts.union(filter(None, people))) > 1

    def _is_attempt(self, file: File) -> bool:
        """Whether it is the handout, worked on."""
        with suppress(notebook.UngradableError):
            found = self.read(file)
            is_whole = len(found.answers) >= len(self.blank.answers) / 2
            return is_whole and found.code != self.blank.code
        return False

    def _person(self, path: str, owner: str) -> tuple[str, ...]:
        if stem(path) in self.lessons:
            return ()
        return personal_words(path.partition(".ipynb")[0], besides=f"{self.handout} {owner}")

    def _all_canvas_labels(self) -> dict[str, lms.Label]:
        return lms.canvas_labels(file.parts[-1] for file in self.files)

    def _several(self, student: Student, files: list[File]) -> CourseError:
        names = a_few(sorted(file.name for file in files))
        return self._unclear(f"{student.name} may be one student, or stand for others: {names}.")

    def _unclear(self, reason: str) -> CourseError:
        readings = {str(depth + 1): self._grouped(depth, {}) for depth in range(self.deepest + 1)}
        if labels := self._all_canvas_labels():
            readings["canvas"] = self._grouped(self.deepest, labels)
        lines = [f"{reason}\nNothing was graded. Add the option that gives the right students:"]
        namesakes: set[str] = set()
        for choice, found in readings.items():
            names = Counter(each.student.name for each in found)
            if len(names) == len(found):
                lines.append(f"  --names-from {choice}  gives {a_few(names, most=8)}")
            namesakes.update(name for name, count in names.items() if count > 1)
        lines.append("If none does, grade each inner folder or zip by itself, into the same --out.")
        if twice := sorted(name for name in namesakes if not is_nobody(name, handout=self.handout)):
            lines.append(f"First rename any two people who share a name: {a_few(twice)}.")
        return CourseError("\n".join(lines))


def _is_note(file: File) -> bool:
    return not file.is_notebook and file.parts[-1].lower().endswith(NOT_WORK)


def _is_loose_note(file: File) -> bool:
    name = file.parts[0]
    return len(file.parts) == 1 and _is_note(file) and not (lms.moodle(name) or lms.canvas(name))
