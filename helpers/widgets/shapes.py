"""The five shapes that widgets are drawn with, in pixels from the top left corner.

A widget describes its picture once, as a list of shapes. `svg` turns the list into the live
view, and `still` into the PNG that readers without a kernel see.
"""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from helpers.style import INK

WIDTH = 840  # fits beside JupyterLab's file browser on a screen 1280 pixels wide
MUTED = "#5f6368"
RULE = "#d5d8dc"
WHITE = "#ffffff"
TEXT_SIZE = 12

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Line(NamedTuple):
    points: tuple[Point, ...]
    colour: str = INK
    width: float = 1
    dashed: bool = False


class Area(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Dots(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    radius: float


class Text(NamedTuple):
    """One line of text, centred vertically on `y`. A `key` names a result, for tests to read."""

    x: float
    y: float
    text: str
    size: float = TEXT_SIZE
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    upright: bool = False
    key: str = ""

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


Shape = Box | Line | Area | Dots | Text
Shapes = Sequence[Shape]


def dot_grid(count: int, columns: int, x: float, y: float, pitch: float) -> tuple[Point, ...]:
    places = (divmod(index, columns) for index in range(count))
    return tuple((x + (column + 0.5) * pitch, y + (row + 0.5) * pitch) for row, column in places)


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """A slightly generous estimate, since the reader's browser chooses the font."""
    return size * sum(map(_letter_width, text))


def shorten(text: str, width: float, size: float = TEXT_SIZE) -> str:
    """The text on one line, cut with an ellipsis if it would be wider than `width`."""
    letters = (letter if letter.isprintable() else " " for letter in text[:300])
    line = " ".join("".join(letters).split())
    room = width / size
    for index, letter in enumerate(line):
        room -= _letter_width(letter)
        if room < 0:
            return line[: max(index - 2, 1)].rstrip() + "…"
    return line


def fitting_size(text: str, width: float, size: float) -> float:
    """`size`, or less if the text would be wider than `width`."""
    return min(size, round(width / text_width(text, 1), 1))


def _letter_width(letter: str) -> float:
    if letter in " .,:;'!|ijlI()ft":
        return 0.31
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.72 if letter.isupper() else 0.57
