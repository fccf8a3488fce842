"""The first `python run.py` in a fresh clone, beside a plain venv and pip. It needs a network.

Usage: python -m benchmarks.first_start
"""

import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PIP = Path(sysconfig.get_path("scripts", "venv", {"base": ".venv"}), "pip")


def seconds_in_a_clone(*commands: list[str]) -> float:
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        no_caches = os.environ | {"PIP_NO_CACHE_DIR": "1", "MPLCONFIGDIR": f"{folder}/.fonts"}
        began = time.perf_counter()
        for program, *arguments in commands:
            command = [str(Path(folder, program)), *arguments]
            subprocess.run(command, cwd=folder, env=no_caches, check=True, capture_output=True)
        return time.perf_counter() - began


def main() -> None:
    ours = seconds_in_a_clone([sys.executable, "run.py", "--help"])
    plain = seconds_in_a_clone(
        [sys.executable, "-m", "venv", ".venv"], [str(PIP), "install", "-e", "."]
    )
    print(f"run.py: {ours:.0f} s. venv and pip: {plain:.0f} s, {plain / ours:.1f}x as long.")


if __name__ == "__main__":
    main()
