"""Finds the browser that prints the cheat sheet, and that the tests drive."""

import shutil


class NoChromium(Exception):
    pass


def find_chromium(playwrights_own: str) -> str:
    for name in (playwrights_own, "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    raise NoChromium("Chromium is not installed: run `playwright install chromium`.")
