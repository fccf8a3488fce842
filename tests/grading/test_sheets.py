"""Points, manual marks and gradebooks, also after a trip through a spreadsheet."""

import pytest

from course.errors import CourseError
from course.grading import assignment
from course.grading.assignment import Assignment
from course.grading.results import manual, marking, returning
from course.grading.results.marks import Grade, Mark
from course.grading.submissions.lms import Label
from course.grading.submissions.students import Student

ASSIGNMENT = Assignment("02", "Metrics", {"mcc": 1, "accuracy_reply": 2})


def graded(name, label=None):
    marks = {
        "mcc": Mark("correct", "", 1),
        "accuracy_reply": Mark("ungraded", "", None, text="=Hi"),
    }
    grade = Grade(Student(name, label), marks=marks)
    grade.name_answers(list(marks))
    return grade


@pytest.fixture
def saved(tmp_path):
    def save(text, name="sheet.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "exercise,points\nmcc,2.5\nf1,0\n",
        "\ufeffWeek 2;\r\n;\r\nPoints;Exercise\r\n2,5; MCC \r\n;\r\n0;f1\r\n",
    ],
)
def test_points_change_and_drop_exercises(saved, text):
    points = assignment.load("2", saved(text)).points
    assert (points["mcc"], points["recall"], "f1" in points) == (2.5, 1, False)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("recal,1", "Row 2 .* 'recal', .* recall, "),
        ("mcc,-1", "Row 2 .* '-1'"),
        ("mcc,nan", "Row 2 .* 'nan'"),
        ("mcc,", "Row 2 .* ''"),
        ("mcc,1\nmcc,2", "Row 3 .* other points"),
    ],
)
def test_bad_points_name_their_row(saved, rows, words):
    with pytest.raises(CourseError, match=words):
        assignment.load("02", saved(f"exercise,points\n{rows}\n"))


def marked(path, grades):
    rows, worth = manual.read(path.parent), ASSIGNMENT.points
    return manual.apply(rows, grades, worth, manual.pinned(rows, grades, worth, {}))


def test_manual_marks_survive_a_spreadsheet(saved):
    text = (
        "\ufeffMy marks;;;;\r\nExercise;Student;Points;Comment;Marker\r\n"
        'accuracy_reply;7;1,5;"Good;\nbut why?";TA\r\n;;;;\r\n'
        "mcc;'=sum;0;Copied;\r\naccuracy_reply;=sum;;;\r\naccuracy_reply;gone;2;;"
    )
    path, grades = saved(text, "manual.csv"), [graded("007"), graded("=sum"), graded("new")]
    result = marked(path, grades)
    assert [grade.score for grade in result.grades] == [2.5, 0, 1]
    assert result.grades[0].marks["accuracy_reply"].comment == "Good;\nbut why?"
    assert len(result.notices) == 1 and "'gone'" in result.notices[0]

    rubrics = {"accuracy_reply": ["Asks for recall", "Is polite"]}
    rows = manual.read(path.parent)
    written, _ = marking.updated_sheets(
        path.parent, result, rows, ASSIGNMENT.points, rubrics, [], {}
    )
    assert written[path].decode() == (
        text.replace("Marker", "Marker;out_of;answer;rubric;answer_id")
        + '\r\naccuracy_reply;new;;;;2;\'=Hi;"• Asks for recall\n• Is polite";'
        + f"{grades[2].answer_ids['accuracy_reply']}\r\n"
    )


def test_a_mark_goes_to_nobody_if_it_could_be_for_two(saved):
    path = saved("student,exercise,points\n7,mcc,0\n", "manual.csv")
    result = marked(path, [graded("07"), graded("007")])
    assert [grade.score for grade in result.grades] == [1, 1] and "not used" in result.notices[0]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("ann,mcc,0\nann,mcc,1", "row 2 .* row 3"),
        ("ann,mcc,1.5", "is 1.5, and mcc is out of 1"),
        ("ann,mcc,-1", "deduction as its exercise"),
        ("bob,mcc,1,{}", "that of ann's mcc"),
    ],
)
def test_a_doubtful_mark_is_refused(saved, lines, words):
    grades = [graded("ann"), graded("bob")]
    lines = lines.format(grades[0].answer_ids["mcc"])
    with pytest.raises(CourseError, match=words):
        marked(saved(f"student,exercise,points,answer_id\n{lines}\n", "manual.csv"), grades)


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ("ann,deduction,0.25", 0.75),
        ("ann,Deduction,-0.25\nann,deduction,0.5", 0.25),
        ("ann,deduction,5", 0),
        ("ann,bonus,3", 4),
    ],
)
def test_a_deduction_or_a_bonus_changes_the_score(saved, lines, score):
    path = saved(f"student,exercise,points\n{lines}\n", "manual.csv")
    assert marked(path, [graded("ann")]).grades[0].score == score


@pytest.mark.parametrize(("more", "score"), [("", None), ("ann,accuracy_reply,2", 3)])
def test_an_ungradable_file_gets_a_score_once_it_is_all_marked(saved, more, score):
    grade = Grade(Student("ann"), "unreadable")
    grade.name_answers(list(ASSIGNMENT.points))
    path = saved(f"student,exercise,points\nann,mcc,1\n{more}", "manual.csv")
    assert marked(path, [grade]).grades[0].score == score


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 2 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Cruz, Ana",11,007,ana,A,4.50,{},90.00
"Müller, Jö",12,008,jo,A,,,
"Li, Jo",13,009,li,A,3.00,,60.00
"Ray, Al",14,010,al,A,3.00,EX,60.00
"""
CANVAS_FROM_A_SPREADSHEET = """\ufeffSpring term;;;;\r
\r
student;id;Section;Homework 2 (8);Current Score\r
Mögliche Punkte;;;10;(read only)\r
Cruz, Ana;11,0;A;{};90,5\r
;;;;\r
Müller, Jö;12;A;;\r
Li, Jo;13;A;;60\r
"""
MOODLE = """\ufeffIdentifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback
Participant 11,Ana Cruz,Submitted,{},100.00,-,"Two
lines"
Participant 12,Jö Müller,Submitted,,100.00,-,
Participant 13,"Li, Jo",No submission,,100.00,-,
"""
MOODLE_IN_GERMAN = """ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert
Teilnehmer/in11,Ana Cruz,Abgegeben,{},"20,00",-
Teilnehmer/in12,Jö Müller,Abgegeben,,"20,00",-
Teilnehmer/in13,"Li, Jo",Keine Abgabe,,"20,00",-
"""


CANVAS_FILLED = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (8)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Cruz, Ana",11,007,ana,A,3.33
"""
SPREADSHEET_FILLED = """\ufeffstudent;id;Section;Homework 2 (8)\r
Mögliche Punkte;;;10\r
Cruz, Ana;11,0;A;3,33\r
"""


def filled(path, grades, column=None):
    book = returning.read_gradebook(path, column)
    pages = {grade.student.name: b"<body></body>" for grade in grades}
    files, notices = returning.files(
        path.parent, book, grades, {"mcc": 3, "accuracy_reply": 0}, pages
    )
    return files[path.parent / "gradebook.csv"].decode(), notices


@pytest.mark.parametrize(
    ("system", "text", "column", "expected"),
    [
        ("Canvas", CANVAS, "homework 2", CANVAS_FILLED),
        ("Canvas", CANVAS_FROM_A_SPREADSHEET, None, SPREADSHEET_FILLED),
        ("Moodle", MOODLE, None, MOODLE.format("33.33")),
        ("Moodle", MOODLE_IN_GERMAN, None, MOODLE_IN_GERMAN.format('"6,67"')),
    ],
    ids=["canvas", "canvas-spreadsheet", "moodle", "moodle-german"],
)
def test_an_import_changes_only_the_scores(saved, system, text, column, expected):
    people = {"ana": "11", "jö": "12", "al": "14", "stranger": "99"}
    grades = [graded(name, Label(system, name, id_, "hw.ipynb")) for name, id_ in people.items()]
    grades[1].status = "unreadable"
    written, notices = filled(saved(text.format("")), grades, column)
    assert written == expected
    assert "stranger" in notices[0] and "Li, Jo" in notices[1]


GROUPS_IN_GERMAN = """ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert
Teilnehmer/in1,Ana Cruz,Abgegeben,C#,{},"3,00",-
Teilnehmer/in2,Jo Li,Abgegeben,R&D_1,{},"3,00",-
"""


def test_a_group_is_found_under_the_name_that_moodle_gives_its_folder(saved):
    grades = [graded("RD 1_1", Label("Moodle", "RD 1", "1", ""))]
    written, _ = filled(saved(GROUPS_IN_GERMAN.format("", "")), grades)
    assert written == GROUPS_IN_GERMAN.format("", "1")


def test_a_number_that_is_somebody_elses_is_refused(saved):
    with pytest.raises(CourseError, match=r"neither a group .* nor its participant 11, Ana Cruz"):
        filled(saved(MOODLE), [graded("Team A_11", Label("Moodle", "Team A", "11", ""))])


def test_blind_marking_matches_by_number(saved):
    blind = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,{},3\n"
    grades = [graded("Participant_11", Label("Moodle", "Participant", "11", ""))]
    assert filled(saved(blind.format("")), grades)[0] == blind.format("1")


@pytest.mark.parametrize("header", ["Identifier,Full name,Grade,Scale", "ID,Name,Bewertung,Skala"])
def test_a_moodle_scale_is_named_as_the_cause(saved, header):
    with pytest.raises(CourseError, match="graded on a scale"):
        returning.read_gradebook(saved(f'{header}\nParticipant 1,Ana,,"Fail\nPass"\n'), None)


@pytest.mark.parametrize("column", [None, "Homework 3", "Current Score"])
def test_an_unclear_column_gets_a_list_to_choose_from(saved, column):
    with pytest.raises(CourseError, match=r"Quiz \(7\)\n  Homework 2 \(8\)$"):
        returning.read_gradebook(saved(CANVAS), column)


def test_another_table_is_no_gradebook(saved):
    with pytest.raises(CourseError, match="neither Canvas"):
        returning.read_gradebook(saved("name,mark\nAnn,3\n"), None)
