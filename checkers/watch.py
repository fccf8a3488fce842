"""Running a learner's function quietly, for a limited time, and seeing what it calls."""

import dis
import io
import sys
import sysconfig
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any

# Processor time, so that a busy machine changes no verdict.
SECONDS_PER_CALL = 3
SECONDS_IN_ALL = 15
PRINTED_CHARACTERS = 200
# `while True: pass` in Python 3.11, which never starts a new line.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
METRICS_FOLDER = str(Path("sklearn", "metrics"))
NOT_THE_LEARNERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parent),
    "<frozen",
)


class TooSlow(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it through."""


def is_learners(filename: str) -> bool:
    return not filename.startswith(NOT_THE_LEARNERS)


class Watch(io.TextIOBase):
    """Runs one call, and keeps the start of what it printed and its use of `sklearn.metrics`."""

    printed = ""
    used_metrics = False

    def run(self, call: Callable[[], Any], started: float) -> Any:
        """`started` is the `time.thread_time()` at which the first call of this check began."""
        self.deadline = min(time.thread_time() + SECONDS_PER_CALL, started + SECONDS_IN_ALL)
        debugger = sys.gettrace()
        with redirect_stdout(self), redirect_stderr(self), warnings.catch_warnings(action="ignore"):
            # Unlike an alarm signal, tracing works on Windows and in any thread.
            sys.settrace(self._on_call)
            try:
                return call()
            finally:
                sys.settrace(debugger)

    def write(self, text: str) -> int:
        self.printed += text[: PRINTED_CHARACTERS - len(self.printed)]
        return len(text)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        filename = frame.f_code.co_filename
        if METRICS_FOLDER in filename and frame.f_code.co_name != "<module>":
            self.used_metrics = True
        if not is_learners(filename):
            return None
        if JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if time.thread_time() > self.deadline:
            raise TooSlow
        return self._on_line
