"""Builds the website, and serves it from a subfolder to a browser that can reach nothing else."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Browser, sync_playwright

from course.authoring.chromium import find_chromium
from tests.browser.lab import PATIENCE

SUBFOLDER = "my class/2027"
ONLY_THIS_MACHINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def build(folder, *options, **how):
    command = [sys.executable, "-m", "course", "site", str(folder), *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **how)


class Server(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=root))
        self.asked = []  # each path that was requested
        self.failing = []  # a path that contains one of these is refused

    def handle_error(self, *_):
        pass  # a page that is left drops its requests


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.failing):
            self.send_error(503)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@dataclass
class Website:
    browser: Browser
    server: Server
    address: str
    faults: list[str] = field(default_factory=list)  # errors in scripts, and requests to others

    def visitor(self, width=1280, **options):
        """A browser profile of its own, with an empty cache."""
        context = self.browser.new_context(
            base_url=self.address, viewport={"width": width, "height": 800}, **options
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("request", self._note)
        return context

    def _note(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(request.url)


@contextmanager
def serving(root):
    """The site is in `root / SUBFOLDER`."""
    with Server(root) as server, sync_playwright() as playwright:
        chromium = find_chromium(playwright.chromium.executable_path)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/{SUBFOLDER.replace(' ', '%20')}/"
        try:
            with playwright.chromium.launch(
                executable_path=chromium, args=["--disable-gpu", ONLY_THIS_MACHINE]
            ) as browser:
                yield Website(browser, server, address)
        finally:
            server.shutdown()
