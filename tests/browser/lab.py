"""Real JupyterLab in headless Chromium, for the browser tests, the benchmark and the README."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from uuid import uuid4

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from course.authoring.chromium import find_chromium

PATIENCE = 180  # seconds: enough for a lesson to run on a busy machine
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
IS_READY = f"""path => {NOTEBOOK}?.context?.path === path
  && {NOTEBOOK}.sessionContext.kernelDisplayStatus === 'idle'"""
SHUT_DOWN = "jupyterapp.serviceManager.sessions.shutdownAll()"


@dataclass
class Notebook:
    """A notebook that is open in a window of 1280 × 720, with the file browser beside it."""

    page: Page

    @property
    def widgets(self) -> Locator:
        return self.page.locator(".mc-card")

    def command(self, name: str, **arguments: object) -> None:
        """Run one of JupyterLab's commands, and wait for it to finish."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def switch_to(self, path: str) -> None:
        """Drop this notebook and its kernel for another, without loading JupyterLab again."""
        self.page.evaluate(SHUT_DOWN)
        self.page.evaluate(f"{NOTEBOOK}.dispose()")
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(IS_READY, arg=path)

    def view(self, path: str) -> None:
        """The same with no kernel, which is quicker where the stored outputs are enough."""
        self.page.evaluate(f"{NOTEBOOK}.dispose()")
        no_kernel = {"shouldStart": False, "canStart": False}
        self.command("docmanager:open", path=path, kernelPreference=no_kernel)
        self.page.evaluate(f"{NOTEBOOK}.revealed.then(() => {{}})")

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        errors = [output for output in self.outputs() if output["output_type"] == "error"]
        if errors:
            raise RuntimeError("A cell failed:\n" + "\n".join(errors[0]["traceback"]))

    def execute(self, code: str) -> None:
        """Run code in the notebook's kernel, outside any cell."""
        request = f"{NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code, silent: true}})"
        reply = self.page.evaluate(f"async code => (await {request}.done).content", code)
        if reply["status"] != "ok":
            raise RuntimeError("\n".join(reply["traceback"]))

    def restart(self) -> None:
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")

    def outputs(self) -> list[dict]:
        cells = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        return [output for cell in cells for output in cell.get("outputs", [])]

    def cell(self, index: int) -> Locator:
        """Scroll to a cell, since JupyterLab draws only those in view, and return it."""
        self.page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index, 'end')", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def set_theme(self, theme: str) -> None:
        """Switch to the "Light" or the "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {theme}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


@dataclass
class Lab:
    browser: Browser
    folder: Path  # the learner's copy of the course
    address: str
    token: str

    def write(self, cells: Sequence[str]) -> str:
        """Save a new notebook with these code cells, and return its path for `open`."""
        name = f"scratch-{uuid4().hex[:6]}.ipynb"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        return name

    def trust(self, path: str) -> None:
        """Mark a notebook as trusted, so that JupyterLab shows its richest outputs."""
        notary = NotebookNotary(data_dir=str(self.folder.parent / "jupyter_data_dir"))
        notary.sign(nbformat.read(self.folder / path, as_version=4))
        notary.store.close()

    @contextmanager
    def open(self, path: str, *, scale: float = 1, touch: bool = False) -> Iterator[Notebook]:
        """Open a notebook, by its path inside `folder`. Its kernel ends with the block."""
        with self.browser.new_context(
            viewport={"width": 1280, "height": 720}, device_scale_factor=scale, has_touch=touch
        ) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE * 1000)
            workspace = f"{self.address}/lab/workspaces/{uuid4().hex}"
            page.goto(f"{workspace}/tree/{quote(path)}?token={self.token}")
            page.wait_for_function(IS_READY, arg=path)
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            try:
                yield Notebook(page)
            finally:
                page.evaluate(SHUT_DOWN)


@contextmanager
def running_lab(*options: str) -> Iterator[Lab]:
    """`metrics-course start` with these options, apart from the user's own Jupyter settings."""
    with sync_playwright() as playwright, TemporaryDirectory() as temporary:
        chromium = find_chromium(playwright.chromium.executable_path)
        home, port, token = Path(temporary), free_port(), secrets.token_hex()
        folder = home / "my-course"
        command = [sys.executable, "-m", "course", "start", str(folder), "--no-browser"]
        with (
            (home / "server.log").open("wb") as log,
            subprocess.Popen(
                [*command, f"--port={port}", *options],
                env=_environment(home, token),
                stdout=log,
                stderr=log,
            ) as server,
        ):
            try:
                # Without a display, drawing in software is quicker than imitating a graphics card.
                with playwright.chromium.launch(
                    executable_path=chromium, args=["--disable-gpu", "--disable-lcd-text"]
                ) as browser:
                    wait_for(server, port, home / "server.log")
                    yield Lab(browser, folder, f"http://127.0.0.1:{port}", token)
            finally:
                server.terminate()


def _environment(home: Path, token: str) -> dict[str, str]:
    # `window.jupyterapp` lets a script run JupyterLab's commands and know when they are done.
    settings = {"LabApp": {"expose_app_in_browser": True}, "ServerApp": {"port_retries": 0}}
    (home / "jupyter_lab_config.json").write_text(json.dumps(settings), encoding="utf-8")
    (home / "jupyter_data_dir").mkdir()
    folders = (
        "IPYTHONDIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "JUPYTERLAB_SETTINGS_DIR",
        "JUPYTERLAB_WORKSPACES_DIR",
    )
    own = {name: str(home / name.lower()) for name in folders}
    return os.environ | own | {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_TOKEN": token}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(server: subprocess.Popen, port: int, log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
