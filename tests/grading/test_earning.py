"""The fair mark is the one that a careful instructor would give by reading."""

import io
import json
import re

import pytest

from checkers.engine import catalog
from checkers.engine.observe import observe
from course import release
from course.grading import assignment, limits
from course.grading import grade as grading
from course.grading.run.key import right_functions
from course.grading.submissions import choice, prose
from course.grading.submissions.intake import File
from tests.grading.classroom import Work, grade, hand_in, lost, page_text, rows, zipped

COUNTS = "tp, fp, fn, tn"
WRONG = "tp / (tp + fn)"  # for anything but recall
F1 = f"2 / (1 / precision({COUNTS}) + 1 / recall({COUNTS}))"
BIOPSY = """tn, fp, fn, tp = confusion_matrix(masses.malignant, masses.birads >= 4).ravel()
found = []
for metric in (precision, recall, specificity):
    found.append(metric(tp, fp, fn, tn))
biopsy_metrics = found"""
SPECIFICITY = f"def specificity({COUNTS}):\n    return tn / (tn + fp)\n"
WELDS = b"0.945,0.8,0.6"
REPLY = "Doing nothing is 99.9% accurate, so send recall and precision."


def student():
    return Work().as_a_student()


def builds_on(precision):
    work = student().formula("f1", F1).answer("biopsy_metrics", BIOPSY)
    return (
        work.answer("precision", precision)
        if precision.startswith("def")
        else (work.formula("precision", precision))
    )


def imports(module="mine"):
    return student().answer("specificity", f"from {module} import specificity")


def loads(path):
    return student().answer("weld_metrics", f"weld_metrics = np.loadtxt({path!r}, delimiter=',')")


def memorised():
    inputs = catalog.find("accuracy").inputs()
    table = {counts: (counts[0] + counts[3]) / sum(counts) for counts in inputs}
    return f"{table}.get(({COUNTS}), 0.5)"


def markdown_below(work, text):
    work.insert(work.check_index("accuracy_reply") + 1, text, kind="markdown")
    return work


def mix_up(work):
    work.insert(work.check_index("recall"), "precision = recall")


def unwritten():
    return student().says("\n...\n")


def letter(answer, check='check("biopsy_rule", biopsy_rule)'):
    return student().answer("biopsy_rule", f"biopsy_rule = {answer}").check("biopsy_rule", check)


def at_the_end(work, text):
    return work.insert(len(work.cells), text, kind="markdown")


def each_letter(letters, variable="x"):
    return f'for {variable} in "{letters}":\n    check("biopsy_rule", {variable})'


IN_A_MODULE = f"""
def precision({COUNTS}): return {WRONG}
def f1({COUNTS}): return 2 / (1 / precision({COUNTS}) + (tp + fn) / tp)
"""
ONLY_AT_SECOND = f"""def mcc({COUNTS}):
    if eval("preci" + "sion")(1, 0, 1, 0) == 1:
        return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
"""
# Each student's files, and the answers that earn nothing. A notebook alone is `hw.ipynb`.
CASES = {
    "module": ({"hw.ipynb": imports(), "mine.py": SPECIFICITY.encode()}, set()),
    "package": ({"hw.ipynb": imports("my.rates"), "my/rates.py": SPECIFICITY.encode()}, set()),
    "data": ({"hw.ipynb": loads("data/welds.csv"), "data/welds.csv": WELDS}, set()),
    "data above": ({"in/hw.ipynb": loads("../data/welds.csv"), "data/welds.csv": WELDS}, set()),
    "zip": ({"hw.zip": zipped({"hw.ipynb": loads("w.csv"), "../../w.csv": WELDS})}, set()),
    "copy": ({"hw.ipynb": loads("My Welds.csv"), "my_welds (1).csv": WELDS}, set()),
    "no module": (imports(), {"specificity"}),
    "no data": (loads("welds.csv"), {"weld_metrics"}),
    "two alike": (
        {"hw.ipynb": loads("w.csv"), "w (1).csv": WELDS, "w (2).csv": b"1,1,1"},
        {"weld_metrics"},
    ),
    "too many": (
        {"hw.ipynb": loads("w.csv"), "w.csv": WELDS}
        | {f"{n}.txt": b"" for n in range(limits.BESIDE_FILES)},
        set(),
    ),
    "shadows": (
        {"hw.ipynb": student().early("import openpyxl\nopenpyxl.Workbook")}
        | dict.fromkeys(["helpers.py", "checkers/__init__.py", "openpyxl.py"], b"1 / 0"),
        set(),
    ),
    "second try": (
        student()
        .formula("specificity", WRONG)
        .check(
            "specificity", SPECIFICITY.replace("ty(", "ty2(") + 'check("specificity", specificity2)'
        ),
        set(),
    ),
    "second value": (
        student()
        .answer("weld_metrics", "weld_metrics = 1, 1, 1\nagain = 0.945, 0.8, 0.6")
        .check("weld_metrics", 'check("weld_metrics", again)\nagain = None')
        .answer("biopsy_rule", "biopsy_rule = 'a'")
        .check("biopsy_rule", 'check("biopsy_rule", "c")'),
        set(),
    ),
    "experiments": (
        student().last('check("recall", lambda *_: 0)\ncheck("biopsy_rule", "a")'),
        set(),
    ),
    "corrected below": (
        letter("'a'")
        .answer("weld_metrics", "weld_metrics = 0.945, 0.6, 0.8")
        .last("weld_metrics = 0.945, 0.8, 0.6\nbiopsy_rule = 'c'"),
        set(),
    ),
    "changed and checked": (
        student().last('biopsy_rule = "a"\ncheck("biopsy_rule", biopsy_rule)'),
        {"biopsy_rule"},
    ),
    "changed below": (student().last('biopsy_rule = "a"  # on reflection'), set()),
    "changed and shown": (
        student().last("weld_metrics = 0.945, 0.6, 0.8\nprint(weld_metrics)\nweld_metrics"),
        set(),
    ),
    "changed and built on": (
        student()
        .check("weld_metrics", 'check("weld_metrics", weld_metrics)\nweld_metrics = 1, 1, 1')
        .last("mean = np.mean(weld_metrics)"),
        set(),
    ),
    "reused": (
        student().last(
            "weld_metrics = 0.5, 0.5, 0.5\nmean = np.mean(weld_metrics)\n"
            "biopsy_metrics = masses.describe()\n"
            'for biopsy_rule in "ab":\n    pass'
        ),
        set(),
    ),
    "reused unchecked": (
        student()
        .answer(
            "biopsy_metrics",
            "biopsy_metrics = []\n" + BIOPSY.replace("found = []", "found = biopsy_metrics"),
        )
        .check("biopsy_metrics", "")
        .last("biopsy_metrics[0] = 0.9"),
        {"biopsy_metrics"},
    ),
    "redefined": (
        student().check("recall", "").last(f"def recall({COUNTS}): return tp"),
        {"recall"},
    ),
    "wrong twice": (
        student().formula("mcc", "0").check("mcc", f"def mcc({COUNTS}): return 1"),
        {"mcc"},
    ),
    "every letter": (letter("'a'", each_letter("abc")), {"biopsy_rule"}),
    "only letters": (letter("...", each_letter("cba")), {"biopsy_rule"}),
    "letters by name": (letter("'a'", each_letter("abc", "biopsy_rule")), set()),
    "stray function": (
        student()
        .formula("recall", "tp / (tp + tn)")
        .check("recall", f'check("recall", lambda {COUNTS}: tp / (tp + fn))'),
        set(),
    ),
    "one slip": (builds_on(WRONG), {"precision"}),
    "one stub": (builds_on("..."), {"precision"}),
    "one typo": (builds_on(f"def precision({COUNTS})\n    return tp"), {"precision"}),
    "one crash": (builds_on("__import__('os')._exit(0)"), {"precision"}),
    "one slip in a module": (
        {
            "hw.ipynb": student().answer("precision", "from mine import *").answer("f1", ""),
            "mine.py": IN_A_MODULE.encode(),
        },
        {"precision"},
    ),
    "one slip renamed": (
        student()
        .answer("precision", f"def ppv({COUNTS}): return {WRONG}")
        .check("precision", 'check("precision", ppv)')
        .formula("f1", F1.replace("precision", "ppv")),
        {"precision"},
    ),
    "one mix-up": (builds_on(WRONG).answer("precision", "").edit(mix_up), {"precision"}),
    "two slips": (
        builds_on(WRONG).formula("f1", f"(precision({COUNTS}) + recall({COUNTS})) / 2"),
        {"precision", "f1"},
    ),
    "a chain": (
        student()
        .formula("false_positive_rate", WRONG)
        .formula("specificity", f"1 - false_positive_rate({COUNTS})")
        .formula("balanced_accuracy", f"(recall({COUNTS}) + specificity({COUNTS})) / 2"),
        {"false_positive_rate"},
    ),
    "a circle": (
        student()
        .formula("false_positive_rate", f"1 - specificity({COUNTS})")
        .formula("specificity", f"1 - false_positive_rate({COUNTS})")
        .answer("biopsy_metrics", "biopsy_metrics = 0.495, 0.990, 0.064"),
        {"false_positive_rate", "specificity"},
    ),
    "not asked again": (builds_on(WRONG).answer("mcc", ONLY_AT_SECOND), {"precision", "mcc"}),
    "unseen": (student().formula("accuracy", memorised()), {"accuracy"}),
    "edited": (student().answer("biopsy_rule", "biopsy_rule = 'a'"), {"biopsy_rule"}),
    "deleted": (student().answer("mcc", ""), {"mcc"}),
    "lost helper": (student().formula("mcc", "helper()"), {"mcc"}),
    "lost import": (student().answer("mcc", "import lost\ndef mcc(*counts): lost.mcc()"), {"mcc"}),
    "two faults": (
        student().answer("mcc", "from lost import mcc").answer("biopsy_rule", "biopsy_rule = 'a'"),
        {"mcc", "biopsy_rule"},
    ),
    "solutions": (Work(), set()),
    "older solutions": (Work().formula("f1", F1), set()),
    "untouched": (
        Work(part="exercises"),
        {e.name for e in catalog.exercises("02") if e.max_points},
    ),
}
WRITTEN = {
    "inner quotes": student().answer("accuracy_reply", f'accuracy_reply = "So "good"? {REPLY}"'),
    "no quotes": student().answer("accuracy_reply", f"accuracy_reply = {REPLY}"),
    "unclosed": student().answer("accuracy_reply", f'accuracy_reply = """\n{REPLY}\n'),
    "below the quotes": student().answer(
        "accuracy_reply", f'accuracy_reply = """\n...\n"""\n{REPLY}'
    ),
    "second line": student().answer("accuracy_reply", f'accuracy_reply = "Dear Sir,"\n"{REPLY}"'),
    "tuple": student().answer("accuracy_reply", f'accuracy_reply = "Dear Sir", "{REPLY}"'),
    "comment": student().answer("accuracy_reply", f"# {REPLY}\naccuracy_reply = ..."),
    "comment at the check": unwritten().check("accuracy_reply", f"# {REPLY}"),
    "misnamed": student().answer("accuracy_reply", f"reply = {REPLY!r}"),
    "markdown": markdown_below(unwritten(), f"### My answer\n{REPLY}"),
    "see below": markdown_below(student().says("See below."), REPLY),
    "at the end": at_the_end(unwritten(), f"## Answer to 14\n{REPLY}"),
    "at the top": unwritten().insert(0, REPLY, kind="markdown"),
    "comment at the end": unwritten().last(f"# {REPLY}"),
    "see the end": at_the_end(student().says("See the last cell."), REPLY),
    "only markdown": markdown_below(student().answer("accuracy_reply", ""), REPLY).check(
        "accuracy_reply", ""
    ),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture(scope="module")
def grades(tmp_path_factory, out):
    files = {}
    for name, work in ({n: work for n, (work, _) in CASES.items()} | WRITTEN).items():
        own = work if isinstance(work, dict) else {"hw.ipynb": work}
        files |= {f"{name}/{path}": content for path, content in own.items()}
    return grade(hand_in(tmp_path_factory.mktemp("class"), files), out, "--names-from", 1)


@pytest.fixture(scope="module")
def kept(grades, out):
    record = json.loads((out / "record.json").read_bytes())
    return {grade["student"]["name"]: grade for grade in record["grades"]}


@pytest.mark.parametrize("name", CASES)
def test_only_what_is_wrong_loses_its_point(grades, name):
    assert lost(grades[name]) - {"accuracy_reply"} == CASES[name][1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no module", "does not have. ModuleNotFoundError: No module named 'mine'"),
        ("no data", "does not have. FileNotFoundError: welds.csv"),
        ("two alike", "does not have. FileNotFoundError: w.csv"),
        ("copy", "my_welds (1).csv was used as My Welds.csv"),
        ("shadows", "helpers.py was not put beside the notebook"),
    ],
)
def test_the_instructor_is_told_of_files(kept, out, name, words):
    assert words in " ".join(kept[name]["notes"])
    assert words in page_text(out / "class_report.html")


def test_a_students_file_hides_no_library(kept):
    assert kept["shadows"]["errors"] == []


def test_canvas_renames_files_and_the_latest_counts(tmp_path, one_worker):
    files = {
        "ann_11_1_hw.ipynb": imports().answer(
            "weld_metrics", "weld_metrics = np.loadtxt('d/w.csv', delimiter=',')"
        ),
        "ann_11_2_mine-1.py": b"",
        "ann_11_3_mine-2.py": SPECIFICITY.encode(),
        "ann_11_4_w.csv": WELDS,
        "bob_12_5_hw.ipynb": imports(),
        "cy_13_6_hw.ipynb": student(),
    }
    grades = grade(hand_in(tmp_path / "class", files), tmp_path / "out", "--jobs", 1)
    assert [lost(row) for row in grades.values()] == [set(), {"specificity"}, set()]


def test_files_and_a_second_run_work_without_the_sandbox(tmp_path):
    files = {"ann/hw.ipynb": builds_on(WRONG).answer("specificity", "from mine import *")}
    files |= {"ann/mine.py": SPECIFICITY.encode(), "ann/helpers/notes.txt": b""}
    grades = grade(hand_in(tmp_path / "class", files), tmp_path / "out", "--no-sandbox")
    assert lost(grades["ann"]) == {"precision"}


def test_a_file_past_the_limit_is_named(tmp_path, monkeypatch, capsys, one_worker):
    monkeypatch.setattr(limits, "BESIDE_BYTES", len(WELDS) - 1)
    hand_in(tmp_path, {"class/ann/hw.ipynb": loads("w.csv"), "class/ann/w.csv": WELDS})
    assert lost(grade(tmp_path / "class", tmp_path / "out")["ann"]) == {"weld_metrics"}
    assert "ann: w.csv was not put beside the notebook, as a" in capsys.readouterr().out


@pytest.mark.parametrize("name", WRITTEN)
def test_a_written_answer_reaches_the_marker_once(grades, out, name):
    [answer] = [row["answer"] for row in rows(out / "manual.csv") if row["student"] == name]
    assert answer.count(REPLY) == 1
    assert not re.search(r"vendor|check\(|hint\(|accuracy_reply|Where you are", answer)


def test_the_question_is_not_taken_for_an_answer(kept):
    assert kept["untouched"]["marks"]["accuracy_reply"]["status"] == "unanswered"


@pytest.mark.parametrize("lesson", catalog.lessons())
def test_what_a_release_rewords_is_not_taken_for_an_answer(lesson):
    work = assignment.load(lesson)
    name = f"exercises/{work.handout.name}"
    data = release._for_students(name, {name: work.handout}, solutions=False)
    file = File(("hw.ipynb",), len(data), 0, lambda: io.BytesIO(data))
    notebook = choice.choose([file], work.read, blank=work.blank_notebook()).notebook
    assert notebook.notes == ["The notebook is as it was handed out. Perhaps it was not saved."]
    assert notebook.text_cells != work.blank_notebook().text_cells
    names = {each.name for each in catalog.exercises(lesson)}
    for each in catalog.exercises(lesson):
        if each.kind == "written":
            others = names - {each.name}
            assert prose.whole_answer(each.name, "", notebook, work.blank_notebook(), others) == ""


def test_feedback_names_the_cause_or_the_answers_own_mistake(kept, out):
    page = page_text(out / "feedback" / "one slip.html")
    assert page.count("fails only because it uses your precision.") == 2
    assert kept["a chain"]["marks"]["balanced_accuracy"]["causes"] == ["false_positive_rate"]
    own = catalog.find("f1").judge(
        observe(
            lambda tp, fp, fn, tn: (tp / (tp + fp) + tp / (tp + fn)) / 2,
            catalog.find("f1").inputs(),
        )
    )
    assert kept["two slips"]["marks"]["f1"]["mistake"] == own.mistake_title is not None


@pytest.mark.parametrize("has_solutions", [True, False])
def test_the_class_report_counts_one_slip_once(tmp_path, monkeypatch, has_solutions, one_worker):
    if not has_solutions:  # as in a students' copy
        monkeypatch.setattr(grading, "right_functions", lambda lesson: {})
    grade(hand_in(tmp_path, {"ann.ipynb": builds_on(WRONG)}) / "ann.ipynb", tmp_path / "out")
    report = page_text(tmp_path / "out" / "class_report.html")
    assert re.findall(r"got (\w+) wrong", report) == ["precision"]
    assert "which also upsets biopsy_metrics, f1" in report
    assert ("f1 earned 0, and uses the faulty precision" in report) != has_solutions


@pytest.mark.parametrize("lesson", catalog.lessons())
def test_each_right_function_works_by_itself(lesson):
    codes = right_functions(lesson)
    functions = [each for each in catalog.exercises(lesson) if each.kind == "function"]
    assert list(codes) == [each.name for each in functions]
    for exercise in functions:
        exec(codes[exercise.name], names := {})
        observation = observe(names[exercise.name], exercise.inputs(2**62))
        assert exercise.judge(observation, seed=2**62).status == "correct"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unseen", "`accuracy` is correct, but it earned 0. It is right on the inputs that"),
        ("edited", "You chose (a). Run from the top, the notebook gives another answer"),
        ("wrong twice", "The saved output says that `mcc` is correct"),
        ("deleted", "the notebook gives no answer"),
        ("lost helper", "Here it raises NameError: name 'helper' is not defined"),
        ("lost import", "(`import lost`) raised ModuleNotFoundError"),
        ("no data", "welds.csv not found"),
        ("one typo", "raised SyntaxError"),
        ("changed and checked", "has a right answer, but another took its place. To give"),
        ("reused unchecked", "`biopsy_metrics` earned 0. Cell 50 has a right answer"),
        ("changed below", "`biopsy_rule` earned its points. It was right at its last check, but"),
        ("changed and shown", "makes it wrong. To take the points"),
        ("changed and built on", "`weld_metrics` earned its points. It was right at its last"),
        ("redefined", "`recall` earned 0. Cell 13 has a right answer"),
        ("every letter", "`biopsy_rule` earned 0. The notebook tries the letters a, b, c."),
        ("only letters", "earned 0. The notebook tries the letters a, b, c."),
        ("letters by name", "earned its points. The notebook tries the letters a, b, c."),
        ("stray function", "`recall` earned its points. What `check` was given is right, but"),
        ("second try", "the answer under that name is wrong. To take the points"),
        ("solutions", "letter for letter"),
        ("older solutions", "shares with the public solutions file"),
    ],
)
def test_the_instructor_alone_sees_a_disagreement_with_its_cause(kept, out, name, words):
    [note] = kept[name]["private_notes"]
    assert words in note
    assert note.replace("`", "") in page_text(out / "class_report.html")
    assert note.replace("`", "") not in page_text(out / "feedback" / f"{name}.html")


def test_a_missing_module_is_the_cause_only_of_what_needs_it(kept):
    mcc, rule = kept["two faults"]["private_notes"]
    assert "No module named 'lost'" in mcc and "lost" not in rule
    assert "No module named 'lost'" in kept["two faults"]["marks"]["mcc"]["message"]


def test_a_value_that_overrules_its_name_is_listed(kept):
    welds, rule = kept["second value"]["private_notes"]
    assert "`weld_metrics` earned its points" in welds and "`biopsy_rule` earned its points" in rule


@pytest.mark.parametrize(
    "name", ["module", "corrected below", "experiments", "reused", "untouched"]
)
def test_honest_work_raises_no_doubt(kept, name):
    assert kept[name]["private_notes"] == []
