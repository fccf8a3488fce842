"""The program that runs notebooks: `python -m course.grading.run.inside.worker`.

Each message is a line of JSON. The worker reads its `Confinement`, loads the libraries, and
answers null, or why it is `Unfit`. Then:

    the grader sends   a folder that holds a job
    the worker sends   the id of the process that runs it
    the grader sends   any line, and that process is ended
    the worker sends   "ended"

With the sandbox, each notebook gets a fork of this process, which never sees a notebook itself.
Without it there is no fork: the worker waits for "go", runs one notebook, and ends with it.
"""

import gc
import importlib
import json
import os
import pickle
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NoReturn, TextIO

import psutil

from course.grading import limits
from course.grading.run.inside import keyless, self_test
from course.grading.run.protocol import JOB, REPORT, Confinement, Job, Unfit

# Loaded once here and not in every fork.
PRELOADED = [
    *("asyncio", "helpers", "ipywidgets", "matplotlib.backends.backend_agg", "matplotlib.pyplot"),
    *("pandas", "scipy.stats", "sklearn.metrics", "sklearn.model_selection"),
]
Confine = Callable[[Path, int], None]
RunJob = Callable[[Job, BinaryIO, Path], None]


def main() -> None:
    orders, replies = take_pipes()
    confinement = Confinement(**json.loads(orders.readline()))
    warnings.simplefilter("ignore")
    keyless.shut_out_keys()
    from course.grading.run.inside.session import Session

    def reply(message: object) -> None:
        print(json.dumps(message), file=replies)

    session = Session()
    if not confinement.seccomp:
        importlib.import_module("helpers")  # before a student's folder of that name can hide it
        reply(None)
        if line := orders.readline():
            reply(os.getpid())
            orders.readline()
            threading.Thread(target=end_on_order, args=[orders], daemon=True).start()
            run(session.run, Path(json.loads(line)), confine=lambda *_: None)
        return

    if isinstance(confine := tested_sandbox(confinement), Unfit):
        reply(confine)
        return
    gc.freeze()  # or a fork's first collection would copy every page of memory
    reply(None)
    while line := orders.readline():
        if (child := os.fork()) == 0:
            os.close(orders.fileno())
            os.close(replies.fileno())
            run(session.run, Path(json.loads(line)), confine)
        try:
            reply(child)
            orders.readline()  # also returns if the grader itself is killed
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        reply("ended")


def take_pipes() -> tuple[TextIO, TextIO]:
    """Move the grader's pipes aside. A notebook's input is empty, and its output is dropped."""
    orders = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return orders, replies


def tested_sandbox(confinement: Confinement) -> Confine | Unfit:
    """The function that confines, once a fork has shown that it works here."""
    try:
        from course.grading.run.inside import sandbox
    except Exception as error:  # libseccomp is missing
        return Unfit(str(error), is_too_tight=False)
    preload()
    hidden = [Path(path) for path in confinement.hidden]
    readable = sandbox.readable_paths(hidden) if confinement.landlock else None
    confine = partial(sandbox.confine, readable=readable)
    trial = partial(confine, Path.cwd(), limits.MEMORY_BYTES)
    return self_test.in_a_fork(trial, hides_files=confinement.landlock) or confine


def preload() -> None:
    for module in PRELOADED:
        importlib.import_module(module)
    # scikit-learn loads more when it first meets pandas, which takes as long as a whole notebook.
    labels = sys.modules["pandas"].Series([0, 1])
    sys.modules["sklearn.metrics"].confusion_matrix(labels, labels)


def run(run_job: RunJob, folder: Path, confine: Confine) -> NoReturn:
    try:
        job: Job = pickle.loads((folder / JOB).read_bytes())
        report = (folder / REPORT).open("ab", buffering=0)
        home = folder / "home"
        os.chdir(home / job.folder)
        os.environ.update(HOME=str(home), TMPDIR=str(home))
        tempfile.tempdir = str(home)
        sys.path.append("")  # last, so that no file beside the notebook hides a library
        os.dup2(1, 2)
        confine(home, job.memory_bytes)
        run_job(job, report, home)
    finally:
        os._exit(0)


def end_on_order(orders: TextIO) -> None:
    orders.readline()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    os._exit(0)


if __name__ == "__main__":
    main()
    os._exit(0)  # unloading the libraries takes longer than grading a notebook
