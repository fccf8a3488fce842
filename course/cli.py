"""The `metrics-course` command. A subcommand imports its code only when it runs."""

import argparse
import io
import pkgutil
import sys
from pathlib import Path

from course.errors import CourseError


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="metrics-course", description="A notebook course on evaluating classifiers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        """Add a subcommand whose arguments are passed, by name, to `module:function`."""
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(function=function)
        return subparser

    start = command("start", "course.start:start", "Open your own copy of the course.")
    start.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("my-course"),
        help="where your notebooks are kept (default: my-course)",
    )
    start.add_argument("--no-browser", action="store_true", help="only print the address")
    start.add_argument(
        "--copy-only",
        action="store_true",
        help="only copy the notebooks, for another Jupyter",
    )
    start.add_argument("--port", type=int, metavar="N", help="the port for JupyterLab")
    start.add_argument(
        "--slides",
        action="store_true",
        help="set JupyterLab up to show the lessons as slides",
    )

    release = command(
        "release", "course.release:release", "Write the students' copy, without solutions."
    )
    release.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")

    site = command("site", "course.site.build:site", "Write the course as a static website.")
    site.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or an earlier site")
    site.add_argument("--no-solutions", action="store_true", help="leave out the worked answers")
    for handout in (release, site):
        handout.add_argument(
            "--lessons", nargs="+", metavar="NN", help="only these lessons, and 00 (default: all)"
        )

    exam = command("exam", "course.exams.write:exam", "Write a paper for each student.")
    exam.add_argument("--lessons", nargs="+", metavar="NN", help="the lessons to ask about")
    exam.add_argument("--questions", type=positive, metavar="N", help="how many (default: 12)")
    exam.add_argument(
        "--skills", nargs="+", metavar="NAME", help="a question on each, in place of --lessons"
    )
    exam.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a CSV with a student column, or a Canvas or Moodle export",
    )
    exam.add_argument("--out", type=Path, metavar="DIR", help="a new or empty folder")
    exam.add_argument(
        "--add", action="store_true", help="add the roster's new students to the exam in --out"
    )
    exam.add_argument("--list-skills", action="store_true", help="only list the skills")

    grade = command("grade", "course.grading.grade:grade", "Grade a class's notebooks or exams.")
    grade.add_argument(
        "path",
        metavar="PATH",
        nargs="?",
        type=Path,
        help="a folder, a zip, one notebook or an exam's answers.csv; "
        "leave it out to take in only new marks or points",
    )
    graded = grade.add_mutually_exclusive_group(required=True)
    graded.add_argument("--lesson", metavar="NN", help="such as 02")
    graded.add_argument("--exam", type=Path, metavar="DIR", help="the folder that `exam` wrote")
    add_assignment_options(grade)
    grade.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="the folder for grades and reports"
    )
    grade.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="a Canvas or Moodle export to fill in"
    )
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column for the scores")
    for option, metavar, summary in [
        ("--markers", "NAME", "share out the written answers, without students' names"),
        ("--count", "FILE", "of a student's several notebooks or attempts, the one that counts"),
        ("--forget", "STUDENT", "drop what earlier runs graded for these students"),
        ("--without", "FILE", "go on without the marks of a missing manual.csv or marker's file"),
    ]:
        grade.add_argument(
            option, nargs="+", action="extend", default=[], metavar=metavar, help=summary
        )
    grade.add_argument(
        "--late",
        action=argparse.BooleanOptionalAction,
        help="show all the work in PATH as late, or as on time",
    )
    grade.add_argument(
        "--names-from",
        type=canvas_or_level,
        metavar="canvas|N",
        help="take students' names from Canvas's file names, or from level N of each path",
    )
    grade.add_argument(
        "--jobs", type=positive, metavar="N", help="notebooks at a time (default: one per core)"
    )
    confinement = grade.add_mutually_exclusive_group()
    confinement.add_argument(
        "--container",
        action="store_true",
        help="run students' code in Docker or Podman, without a network: for macOS and Windows",
    )
    confinement.add_argument(
        "--no-sandbox",
        action="store_true",
        help="run students' code unconfined, with your own access to files and the network",
    )

    totals = command(
        "totals", "course.grading.results.totals:totals", "Join graded folders into one table."
    )
    totals.add_argument("folders", metavar="DIR", nargs="+", type=Path, help="such as graded/*")
    totals.add_argument("--out", required=True, type=Path, metavar="FILE", help="the CSV to write")
    for option, meaning in [
        ("--same-exam", "an exam and its make-up, which share a column"),
        ("--two-exams", "exams that everyone had to sit, though few sat both"),
    ]:
        totals.add_argument(
            option, nargs=2, action="append", default=[], type=Path, metavar="DIR", help=meaning
        )

    export = command(
        "export", "course.grading.gradescope:export", "Write an autograder for Gradescope."
    )
    export.add_argument("system", choices=["gradescope"])
    export.add_argument("--lesson", required=True, metavar="NN", help="such as 02")
    add_assignment_options(export)
    export.add_argument("--out", required=True, type=Path, metavar="FILE", help="the zip to write")

    refresh = command(
        "refresh", "course.authoring.refresh:refresh", "Run notebooks and store their outputs."
    )
    refresh.add_argument(
        "paths",
        metavar="NOTEBOOK",
        nargs="*",
        type=Path,
        help="default: all of notebooks/ and solutions/",
    )

    command(
        "exercises", "course.authoring.exercises:generate", "Generate exercises/ from solutions/."
    )
    return parser


def add_assignment_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--points", type=Path, metavar="FILE", help="a CSV of exercise,points; 0 drops an exercise"
    )
    parser.add_argument(
        "--time-limit",
        type=positive,
        default=60,
        metavar="SECONDS",
        help="processor time for one statement of a notebook (default: 60)",
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def canvas_or_level(text: str) -> str:
    return text if text == "canvas" else str(positive(text))


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the terminal lacks
    options = vars(build_parser().parse_args(arguments))
    function = pkgutil.resolve_name(options.pop("function"))
    try:
        return function(**options) or 0
    except (CourseError, OSError) as error:
        print(f"metrics-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nmetrics-course: interrupted.", file=sys.stderr)
        return 130
