import itertools
from xml.etree import ElementTree

import ipywidgets
import pytest

from helpers.widgets import card


class Shown:
    """A widget as the kernel holds it."""

    def __init__(self, bundle, metadata, box):
        self.bundle, self.metadata = bundle, metadata
        _, *controls, self.view = box.children
        self.controls = {control.description: control for control in controls}

    def frames(self):
        return [layer for layer in self.layers() if "mc-frame" in layer.get("class")]

    def layers(self):
        return list(ElementTree.fromstring(f"<view>{self.view.value}</view>")[0])

    def states(self):
        """What is shown at each step of a flip book."""
        base, texts, *frames = self.layers()
        return [keyed(base) | keyed(texts) | keyed(frame) for frame in frames]

    def read(self):
        """Each keyed text and each control's reading, by name."""
        readings = {
            name: c.options[c.index][0] if hasattr(c, "options") else str(c.value)
            for name, c in self.controls.items()
        }
        steps = [(str(getattr(c, "index", c.value)), "None") for c in self.controls.values()]
        current = {"mc-frame mc-" + "-".join(page) for page in itertools.product(*steps)}
        for layer in self.layers():
            if layer.get("class") in current or "mc-frame" not in layer.get("class"):
                readings |= keyed(layer)
        return readings


def keyed(layer):
    return {text.get("data-key"): text.text or "" for text in layer.iterfind("*[@data-key]")}


@pytest.fixture
def show(monkeypatch):
    """Call a widget, and return the one output that it displayed."""
    outputs, boxes = [], []
    monkeypatch.setattr(
        card, "display", lambda data, metadata, raw: outputs.append((data, metadata))
    )
    ipywidgets.Widget.on_widget_constructed(boxes.append)

    def call(widget, *args, **kwargs):
        outputs.clear()
        assert widget(*args, **kwargs) is None
        ((bundle, metadata),) = outputs
        (box,) = (box for box in boxes if box.model_id == bundle[card.VIEW]["model_id"])
        return Shown(bundle, metadata, box)

    yield call
    ipywidgets.Widget.on_widget_constructed(None)
    ipywidgets.Widget.close_all()
