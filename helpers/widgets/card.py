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
    """Send a frame for each step of the control, and let a style sheet reveal the current one.

    A step then costs no trip to the kernel, however busy or distant that is.
    """
    # What every frame shares is sent once: its text lies above the frames, and the rest beneath.
    shared = set(frames[0]).intersection(*frames[1:])
    texts = [shape for shape in frames[0] if shape in shared and isinstance(shape, Text)]
    rest = [shape for shape in frames[0] if shape in shared and not isinstance(shape, Text)]
    layers = [
        svg.layer([*backdrop, *rest], height=height),
        svg.layer(texts, height=height, classes="mc-above"),
    ]
    name, rules = f"mc-{uuid4().hex[:8]}", []
    for step, frame in enumerate(frames):
        own = [shape for shape in frame if shape not in shared]
        layers.append(svg.layer(own, height=height, classes=f"mc-frame mc-{step}"))
        # The picture is the control's next sibling.
        rules.append(f".{name}:has({control.AT_STEP.format(step)}) + * .mc-{step}")
    view = ipywidgets.HTML(svg.picture(layers, height=height, alt=alt))
    control.widget.add_class(name)
    style = f"<style>{','.join(rules)}{{display:block}}</style>"
    _show(style, [control], view, [*backdrop, *frames[control.step]], height=height, alt=alt)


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
