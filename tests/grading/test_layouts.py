"""Made-up downloads of a known class: each is read rightly or refused, and never merged."""

import io
import os
import random
import re
from collections import Counter

import pytest

from course.errors import CourseError
from course.grading import assignment
from course.grading.submissions.download import Download
from course.grading.submissions.intake import File
from tests.grading.classroom import Work, advice, below_full, grade, hand_in, refused, zipped

pytestmark = pytest.mark.usefixtures("one_worker")

LESSON = assignment.load("02")
BLANK = LESSON.blank_notebook()
WORK = bytes(Work())
CLASS = ["ann", "anna", "bob", "cy", "di_wu", "eve", "1001", "1002", "s7", "zoë"]
VERSIONS = ["hw", "hw (1)", "hw-Copy1", "draft", "final", "Untitled", "02_metrics_from_four_counts"]


def loose(rng, name, number):
    return [f"{name}.ipynb"]


def prefixed(prefix):
    return lambda rng, name, number: [f"{prefix}_{1000 + number}_{name}.ipynb"]


def numbered(rng, name, number):
    return [f"ml_2_{1000 + number}_hw.ipynb"]


def own_folder(rng, name, number):
    inner = rng.choice(["", "", "my-course/exercises/"])
    notebooks = [f"{name}/{inner}{stem}.ipynb" for stem in rng.sample(VERSIONS, rng.randint(1, 3))]
    return notebooks + rng.choice([[], [f"{name}/data.csv"]])


def canvas(rng, name, number):
    start = f"x{name.replace('_', '')}{rng.choice(['', '', '_LATE'])}_{10 + number}"
    extras = [f"{900 + number}_hw-Copy1.ipynb", f"{800 + number}_data.csv", "link.html"]
    ends = [f"{900 + number}_hw.ipynb", *rng.sample(extras, rng.randint(0, 2))]
    return [f"{start}_{end}" for end in ends]


def canvas_group(rng, name, number):
    return [f"x{name.replace('_', '')}_{10 + number}_{900 + number // 2}_hw.ipynb"]


def anonymous(rng, name, number):
    return [f"{rng.choice(['', 'LATE_'])}anon_aB{number}cd_{900 + number}_hw.ipynb"]


def moodle(rng, name, number):
    start = f"Jo Li_{number + 1}_assignsubmission_file{rng.choice(['/', '_/', '_'])}"
    return [f"{start}{stem}.ipynb" for stem in rng.sample([*VERSIONS, *CLASS], rng.randint(1, 2))]


PROMISED = [loose, own_folder, canvas, canvas_group, anonymous, moodle]
LOOKALIKES = [prefixed("hw_2"), prefixed("ml_2"), prefixed("ml_2_2025"), numbered]


def made_up(rng):
    """Each path's true owner, and whether the docs promise that it is read without an option."""
    style = rng.choice(PROMISED + LOOKALIKES)
    sections = rng.choice([[""], [""], ["A/", "B/"], ["", "late/"], ["notebooks/"], ["subs/"]])
    wrapper = rng.choice(["", "", "class/", "week 2/all/"])
    owners = {}
    for number, name in enumerate(rng.sample(CLASS, rng.randint(2, len(CLASS)))):
        section = rng.choice(sections)
        owners |= {f"{wrapper}{section}{path}": name for path in style(rng, name, number)}
    extra = rng.choice([None, None, "syllabus.pdf", "export.csv"])
    is_promised = (
        style in PROMISED and sections == [""] and not (wrapper and extra == "syllabus.pdf")
    )
    return owners | ({extra: None} if extra else {}), is_promised


def read(owners, names_from=None):
    """The true owners of each submission's notebooks."""
    files = [File(tuple(p.split("/")), len(WORK), 0, lambda: io.BytesIO(WORK)) for p in owners]
    found = Download(files, LESSON.read, BLANK).submissions(names_from)
    groups = [{owners[file.name] for file in each.files if file.is_notebook} for each in found]
    return sorted(sorted(group) for group in groups if group)


def test_a_layout_is_read_rightly_or_refused():
    outcomes = Counter()
    for seed in range(600):
        owners, is_promised = made_up(random.Random(seed))
        truth = sorted([name] for name in set(owners.values()) - {None})
        try:
            assert read(owners) == truth, (seed, list(owners))
            outcomes["read"] += 1
        except CourseError as error:
            assert not is_promised, (seed, list(owners), str(error))
            options = re.findall(r"--names-from (\w+)", str(error))
            is_mended = any(read(owners, option) == truth for option in options)
            # Otherwise the students lie at different depths, and the folders are graded in turn.
            assert is_mended or any("late/" in path for path in owners), (seed, str(error))
            outcomes["mended" if is_mended else "in turn"] += 1
    assert min(outcomes["read"], outcomes["mended"]) > 100


def test_sections_are_graded_with_the_option_that_the_refusal_gives(tmp_path, capsys):
    wrong = Work().formula("mcc", "0")
    hand_in(
        tmp_path,
        {"all.zip": zipped({"A/ann.ipynb": WORK, "A/bob.ipynb": wrong, "B/cy.ipynb": WORK})},
    )
    message = refused(capsys, tmp_path / "all.zip", tmp_path / "out")
    assert "--names-from 1  gives A, B\n  --names-from 2  gives ann, bob, cy\n" in message
    grades = grade(tmp_path / "all.zip", tmp_path / "out", "--names-from", 2)
    assert below_full(grades) == {"ann": 0, "bob": 1, "cy": 0}


@pytest.mark.parametrize(
    ("paths", "option", "words"),
    [
        (["ann.ipynb", "extension/ann.ipynb"], None, "could be extension's or ann's"),
        (["A/ann.ipynb", "A/bob.ipynb", "B/ann.ipynb"], None, "who share a name: ann"),
        (["A/ann.ipynb", "B/ann.ipynb"], "2", "would both be ann's"),
        (["class/hw.ipynb", "class/hw (1).ipynb"], None, "class may be one student"),
        (["ann_1_7_hw.ipynb", "ann_1_7_mine.ipynb", "bob_2_8_hw.ipynb"], None, "whether Canvas"),
    ],
)
def test_an_unclear_layout_is_refused(paths, option, words):
    with pytest.raises(CourseError, match=words):
        read(dict.fromkeys(paths, ""), option)


def test_a_zip_of_the_class_is_not_one_student(tmp_path, capsys):
    hand_in(tmp_path, {"in/tuesday.zip": zipped({"ann.ipynb": WORK, "bob.ipynb": WORK})})
    assert "zip by itself" in refused(capsys, tmp_path / "in", tmp_path / "out")


def test_the_instructor_picks_between_equal_notebooks_once(tmp_path, capsys):
    files = {"ann/hw.ipynb": WORK, "ann/hw (1).ipynb": Work().formula("mcc", "0")}
    download, out = hand_in(tmp_path, {"all.zip": zipped(files)}) / "all.zip", tmp_path / "out"
    option = advice("--count", refused(capsys, download, out))
    assert "names no notebook" in refused(capsys, download, out, *option, "bob.ipynb")
    assert option == ["--count", "ann/hw (1).ipynb"]
    assert (
        below_full(grade(download, out, *option)) == below_full(grade(download, out)) == {"ann": 1}
    )


def on_python(version, work):
    work.notebook["metadata"]["language_info"]["version"] = version
    return work


def in_other_words():
    """Another student's right answers. The short ones are bound to be the same."""
    return (
        Work()
        .says("Ask the vendor how much of the fraud it catches, since doing nothing scores more.")
        .answer("weld_metrics", "weld_metrics = 0.945, 0.8, 0.6")
        .answer("biopsy_metrics", "biopsy_metrics = 0.495, 0.990, 0.064")
        .answer("leaderboard_winner", "leaderboard_winner = ...")
        .answer("who_is_right", "who_is_right = ...")
        .answer("biopsy_rule", "biopsy_rule = 'c'")
        .formula("f1", "tp / (tp + (fp + fn) / 2)")
        .formula("mcc", "(tp*tn - fp*fn) / ((tp+fp) * (tp+fn) * (tn+fp) * (tn+fn)) ** 0.5")
        .formula("balanced_accuracy", "tp / (tp + fn) / 2 + tn / (tn + fp) / 2")
    )


def two_files(tmp_path, names, first, second):
    folder = hand_in(tmp_path / "in", dict(zip(names, (first, second), strict=True)))
    os.utime(folder / names[0], (0, 86400))
    return folder


@pytest.mark.parametrize(
    ("first", "words"),
    [(in_other_words(), "worded differently"), (on_python("3.12.1", Work()), "3.12.1")],
)
def test_two_people_in_one_folder_are_asked_about(tmp_path, capsys, first, words):
    names = ["tuesday/hw.ipynb", "tuesday/hw (1).ipynb"]
    download = two_files(tmp_path, names, first, on_python("3.13.2", Work()))
    out, as_one = tmp_path / "out", tmp_path / "as one"
    message = refused(capsys, download, out)
    assert words in message and "named after its student" in message
    assert grade(download, as_one, *advice("--count", message)) == grade(download, as_one)
    (download / names[0]).rename(download / "ann.ipynb")
    (download / names[1]).rename(download / "bob.ipynb")
    assert below_full(grade(download, out)) == {"ann": 0, "bob": 0}


@pytest.mark.parametrize(
    ("names", "first"),
    [
        (["ann/hw.ipynb", "ann/hw (1).ipynb"], Work().formula("mcc", "0").formula("f1", "0")),
        (["ann/hw.ipynb", "ann/hw (1).ipynb"], Work(part="exercises")),
        (["ann/draft.ipynb", "ann/final.ipynb"], in_other_words()),
        (["ann/hw_ann.ipynb", "ann/hw_ann (1).ipynb"], in_other_words()),
        (["ann/.ipynb_checkpoints/hw-checkpoint.ipynb", "ann/hw.ipynb"], in_other_words()),
        (["ann_1_7_hw.ipynb", "ann_1_8_hw-1.ipynb"], in_other_words()),
    ],
    ids=["corrected", "untouched", "draft", "named", "checkpoint", "canvas"],
)
def test_one_students_versions_are_not_asked_about(tmp_path, names, first):
    grades = grade(two_files(tmp_path, names, first, Work()), tmp_path / "out")
    assert list(below_full(grades).values()) == [0]
