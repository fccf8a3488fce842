"""Puts a picture and its controls on the page, in one of two quick ways."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any
from uuid import uuid4

import ipywidgets
from IPython import get_ipython
from IPython.display import display

from helpers.widgets import svg
from helpers.widgets.controls import Control
from helpers.widgets.shapes import WIDTH, Shapes, Text
from helpers.widgets.still import still

STYLE = (files("helpers.widgets") / "card.css").read_text(encoding="utf-8")
VIEW = "application/vnd.jupyter.widget-view+json"

# Shapes by the step of each control at which they show, where None stands for any step.
Pages = dict[tuple[int | None, ...], Shapes]

# For each notebook cell, the run that last showed widgets there, and those widgets.
_shown: dict[str, tuple[str, list[Any]]] = {}


def show_redrawn(
    backdrop: Shapes,
    draw: Callable[..., Shapes],
    controls: Sequence[Control],
    *,
    height: int,
    alt: str,
) -> None:
    """Call `draw` with the controls' values whenever one of them changes."""
    view = ipywidgets.HTML()

    def redraw(_change: object = None) -> Shapes:
        shapes = draw(*(control.widget.value for control in controls))
        view.value = svg.picture([svg.layer(shapes, height=height)], height=height, alt=alt)
        return shapes

    for control in controls:
        control.widget.observe(redraw, "value")
    fixed = svg.layer(backdrop, height=height, classes="mc-backdrop")
    card = _show(fixed, controls, view, [*backdrop, *redraw()], height=height, alt=alt)
    card.add_class("mc-redrawn")


def show_flip_book(
    backdrop: Shapes, frames: Sequence[Shapes], control: Control, *, height: int, alt: str
) -> None:
    """`show_pages` for one control, with a frame for each of its steps."""
    # What every frame shares is sent once: its text lies above the frames, and the rest beneath.
    shared = set(frames[0]).intersection(*frames[1:])
    texts = [shape for shape in frames[0] if shape in shared and isinstance(shape, Text)]
    rest = [shape for shape in frames[0] if shape in shared and not isinstance(shape, Text)]
    pages: Pages = {
        (step,): [shape for shape in frame if shape not in shared]
        for step, frame in enumerate(frames)
    }
    show_pages([*backdrop, *rest], pages, [control], above=texts, height=height, alt=alt)


def show_pages(
    backdrop: Shapes,
    pages: Pages,
    controls: Sequence[Control],
    *,
    above: Shapes = (),
    height: int,
    alt: str,
) -> None:
    """Send every page at once, and let a style sheet reveal those that the controls call for.

    A step then costs no trip to the kernel, however busy or distant that is.
    """
    name, rules, opening = f"mc-{uuid4().hex[:8]}", [], [*backdrop]
    layers = [
        svg.layer(backdrop, height=height),
        svg.layer(above, height=height, classes="mc-above"),
    ]
    for steps, shapes in pages.items():
        page = "mc-" + "-".join(map(str, steps))
        layers.append(svg.layer(shapes, height=height, classes=f"mc-frame {page}"))
        wanted = list(zip(controls, steps, strict=True))
        # The controls and then the picture follow one another as siblings.
        chain = (f".{name}" + ("" if step is None else c.selector(step)) for c, step in wanted)
        rules.append(f"{' + '.join(chain)} + * .{page}")
        if all(step in (None, control.step) for control, step in wanted):
            opening += shapes
    for control in controls:
        control.widget.add_class(name)
    view = ipywidgets.HTML(svg.picture(layers, height=height, alt=alt))
    style = f"<style>{','.join(rules)}{{display:block}}</style>"
    _show(style, controls, view, [*opening, *above], height=height, alt=alt)


def _show(
    fixed: str, controls: Sequence[Control], view: Any, shapes: Shapes, *, height: int, alt: str
) -> Any:
    """Display the card in one output, with a picture of it for readers without a kernel."""
    sheet = ipywidgets.HTML(f"<style>{STYLE}</style>{fixed}")
    card = ipywidgets.Box([sheet, *(control.widget for control in controls), view])
    card.add_class("mc-card")
    _replace_earlier_run([card, *card.children])
    sketches = [shape for control in controls for shape in control.sketch()]
    bundle = {
        VIEW: card.get_view_spec(),
        "image/png": still([*shapes, *sketches], height=height),
        "text/plain": f"{alt} Run the cell to use it.",
    }
    display(bundle, metadata={"image/png": {"alt": alt, "width": WIDTH}}, raw=True)
    return card


def _replace_earlier_run(widgets: list[Any]) -> None:
    """Close what this cell showed last time, or the kernel and the page would keep it for ever."""
    request = getattr(get_ipython(), "parent_header", {})
    if (cell := request.get("metadata", {}).get("cellId")) is None:
        return
    run = request["header"]["msg_id"]
    last_run, shown = _shown.get(cell, (run, []))
    while last_run != run and shown:
        widget = shown.pop()
        for part in (widget, widget.layout, getattr(widget, "style", widget)):
            part.close()
    _shown[cell] = run, shown + widgets
