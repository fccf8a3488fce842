"""The `metrics-course` command. A subcommand imports its code only when it runs."""

import argparse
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
    start.add_argument("--port", type=int, metavar="N", help="the port for JupyterLab")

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


def main(arguments: list[str] | None = None) -> int:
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
