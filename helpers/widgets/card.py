"""Puts a picture and its controls on the page, in one of two quick ways."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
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

Steps = tuple[int | None, ...]  # one for each control, where None stands for any step
Pages = dict[Steps, Shapes]  # shapes, by the steps at which they show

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
    """Call `draw` with the controls' values whenever one of them changes.

    While a control moves step by step, the pages on either side go along, so that its next step
    shows at once. After a leap there is no guessing the next, and only one page is sent.
    """
    view, name = ipywidgets.HTML(), _mark(controls)

    def page(steps: tuple[int, ...]) -> Shapes:
        return draw(*(c.values[step] for c, step in zip(controls, steps, strict=True)))

    def moved(control: Control, by: int) -> tuple[int, ...]:
        return tuple(c.step + by * (c is control) for c in controls)

    def redraw(stepping: Sequence[Control]) -> Shapes:
        # A held key can outrun the kernel. The nearest page then stays, so nothing jitters.
        ahead = {
            moved(control, side * distance): moved(control, side)
            for control in stepping
            for side in (-1, 1)
            for distance in range(1, 5)
            if 0 <= control.step + side < len(control.values)
        }
        shapes = page(tuple(control.step for control in controls))
        layers = [svg.layer(shapes, height=height, classes="mc-now")]
        layers += [_hidden(steps, page(steps), height) for steps in dict.fromkeys(ahead.values())]
        now = ",".join(f"{_when(name, controls, steps)} .mc-now" for steps in ahead)
        style = f"<style>{_revealing(name, controls, ahead)}{now}{{display:none}}</style>"
        view.value = svg.picture(layers, height=height, alt=alt) + (style if ahead else "")
        return shapes

    def follow(control: Control, change: Any) -> None:
        is_one_step = abs(control.values.index(change.old) - control.step) == 1
        redraw([control] if is_one_step else [])

    for control in controls:
        control.widget.observe(partial(follow, control), "value")
    fixed = svg.layer(backdrop, height=height, classes="mc-backdrop")
    card = _show(fixed, controls, view, [*backdrop, *redraw(controls)], height=height, alt=alt)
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
    layers = [
        svg.layer(backdrop, height=height),
        svg.layer(above, height=height, classes="mc-above"),
        *(_hidden(steps, shapes, height) for steps, shapes in pages.items()),
    ]
    opening = [*backdrop]
    for steps, shapes in pages.items():
        if all(step in (None, c.step) for c, step in zip(controls, steps, strict=True)):
            opening += shapes
    view = ipywidgets.HTML(svg.picture(layers, height=height, alt=alt))
    rules = _revealing(_mark(controls), controls, {steps: steps for steps in pages})
    style = f"<style>{rules}</style>"
    _show(style, controls, view, [*opening, *above], height=height, alt=alt)


def _mark(controls: Sequence[Control]) -> str:
    """Give the controls a class of their own, so that one widget's rules leave others alone."""
    name = f"mc-{uuid4().hex[:8]}"
    for control in controls:
        control.widget.add_class(name)
    return name


def _page_class(steps: Steps) -> str:
    return "mc-" + "-".join(map(str, steps))


def _hidden(steps: Steps, shapes: Shapes, height: int) -> str:
    return svg.layer(shapes, height=height, classes=f"mc-frame {_page_class(steps)}")


def _when(name: str, controls: Sequence[Control], steps: Steps) -> str:
    """A selector for the picture while the controls, its elder siblings, are at these steps."""
    wanted = zip(controls, steps, strict=True)
    chain = (f".{name}" + ("" if step is None else c.selector(step)) for c, step in wanted)
    return f"{' + '.join(chain)} + *"


def _revealing(name: str, controls: Sequence[Control], pages: Mapping[Any, Steps]) -> str:
    """The CSS rule that shows, at each of these positions of the controls, its page."""
    rules = (f"{_when(name, controls, at)} .{_page_class(page)}" for at, page in pages.items())
    return f"{','.join(rules)}{{display:block}}"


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
