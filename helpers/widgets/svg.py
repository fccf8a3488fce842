"""Shapes as SVG, for the live view. The markup is terse, as a widget may hold 200 frames."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from helpers.style import INK
from helpers.widgets.shapes import (
    TEXT_SIZE,
    WIDTH,
    Area,
    Box,
    Dots,
    Line,
    Point,
    Shape,
    Shapes,
    Text,
)


def picture(layers: Iterable[str], *, height: int, alt: str) -> str:
    # A figure, unlike an image, lets a screen reader go on to the numbers inside it.
    return (
        f'<div class="mc-picture" role="figure" aria-label="{escape(alt)}" '
        f'style="aspect-ratio:{WIDTH}/{height}">'
        f"{''.join(layers)}</div>"
    )


def layer(shapes: Shapes, *, height: int, classes: str = "") -> str:
    elements = "".join(map(_element, shapes))
    defaults = f'font-size="{TEXT_SIZE}" fill="{INK}"'
    return f'<svg class="{classes}" viewBox="0 0 {WIDTH} {height}" {defaults}>{elements}</svg>'


def _element(shape: Shape) -> str:
    match shape:
        case Text():
            return _text(shape)
        case Box(x, y, width, height, colour, radius):
            size = f'width="{width:.4g}" height="{height:.4g}"'
            corners = f' rx="{radius:g}"' if radius else ""
            return f'<rect x="{x:.4g}" y="{y:.4g}" {size}{corners} fill="{colour}"/>'
        case Area(points, colour):
            return f'<path d="{_path(points)}" fill="{colour}"/>'
        case Line(points, colour, width, dashed):
            dashes = ' stroke-dasharray="4"' if dashed else ""
            stroke = f'stroke="{colour}" stroke-width="{width:g}"{dashes}'
            return f'<path d="{_path(points)}" fill="none" {stroke}/>'
        case Dots(points, colour, radius):
            # A stroke of no length with round ends is a dot.
            moves = "".join(f"M{x:.4g} {y:.4g}h0" for x, y in points)
            return (
                f'<path class="dots" d="{moves}" stroke="{colour}" stroke-width="{2 * radius:g}"/>'
            )


def _text(text: Text) -> str:
    attributes = f'x="{text.x:.0f}" y="{text.baseline:.0f}"'
    if text.size != TEXT_SIZE:
        attributes += f' font-size="{text.size:g}"'
    if text.colour != INK:
        attributes += f' fill="{text.colour}"'
    if classes := ("" if text.anchor == "start" else text.anchor) + (" bold" if text.bold else ""):
        attributes += f' class="{classes.strip()}"'
    if text.upright:
        attributes += f' transform="rotate(-90 {text.x:.0f} {text.y:.0f})"'
    if text.key:
        attributes += f' data-key="{escape(text.key)}"'
    return f"<text {attributes}>{escape(text.text)}</text>"


def _path(points: tuple[Point, ...]) -> str:
    rounded = [(f"{x:.4g}", f"{y:.4g}") for x, y in points]
    moves = ["M{} {}".format(*rounded[0])]
    for (last_x, last_y), (x, y) in pairwise(rounded):
        if x != last_x:
            moves.append(f"H{x}" if y == last_y else f"L{x} {y}")
        elif y != last_y:
            moves.append(f"V{y}")
    return "".join(moves)
