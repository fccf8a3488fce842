"""What JupyterLab needs, besides jupyterlab-deck, to show a lesson as slides."""

import json
from importlib.resources import files
from pathlib import Path

# deck binds its keys to a focused notebook. But since JupyterLab 4.1 the focus is on a cell, not
# always the active one, and nowhere once that cell has left the screen. A slider or an editor
# keeps its own keys. The long selector outranks JupyterLab's, whose arrows fold headings.
IN_NOTEBOOK = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) *"
NO_FOCUS = "body:not(:focus-within)"
ON_SLIDE = [
    f".jp-NotebookPanel.jp-Deck {IN_NOTEBOOK}",
    f"{NO_FOCUS}[data-jp-deck-mode='presenting']",
]
KEYS = [
    ("deck:forward", ON_SLIDE, ["Space", "ArrowRight", "ArrowDown", "PageDown"]),
    ("deck:back", ON_SLIDE, ["Shift Space", "ArrowLeft", "ArrowUp", "PageUp"]),
    ("deck:stop", ON_SLIDE, ["Escape"]),
    ("deck:start", [IN_NOTEBOOK, NO_FOCUS], ["S"]),
]

# deck's own button starts at the selected cell, which after Run All is the last, and keeps the
# focus. This one takes its place. (JupyterLab has no command that simply selects the first cell.)
BUTTON = {
    "name": "slides",
    "label": "Slides",
    "icon": "deck:start",
    "caption": "Show this lesson as slides, from the beginning",
    "rank": 45,
    "command": "apputils:run-all-enabled",
    "args": {
        "commands": [
            "notebook:enter-command-mode",
            "notebook:extend-marked-cells-top",
            "notebook:deselect-all",
            "deck:start",
            "notebook:enter-command-mode",
        ]
    },
}

SETTINGS = {
    # deck hides cells with CSS, which fails when JupyterLab lays out only the cells in view.
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "notebook-extension/panel": {"toolbar": [BUTTON]},
    "shortcuts-extension/shortcuts": {
        "shortcuts": [
            {"command": command, "selector": selector, "keys": [key]}
            for command, selectors, keys in KEYS
            for selector in selectors
            for key in keys
        ]
    },
}


def prepare(scratch: Path) -> list[str]:
    """Write the settings into `scratch`, and return the options that make JupyterLab use them.

    deck saves its state among the settings and the layout, so the user's own are kept out of it.
    """
    for plugin, values in SETTINGS.items():
        path = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    (scratch / "custom.css").write_bytes((files("course") / "slides.css").read_bytes())
    return [
        f"--LabApp.user_settings_dir={scratch / 'settings'}",
        f"--LabApp.workspaces_dir={scratch / 'workspaces'}",
        "--custom-css",
        f"--ServerApp.tornado_settings=static_custom_path={scratch}",
    ]
