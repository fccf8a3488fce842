"""Every limit of the grader. docs/instructors.md lists them."""

from dataclasses import dataclass

MB = 2**20

# What is handed in.
FILES = 50_000
UNPACKED_BYTES = 10_000 * MB
FILE_BYTES = 200 * MB
CODE_BYTES = 1 * MB
TABLE_BYTES = 50 * MB

# One running notebook.
MEMORY_BYTES = 2_000 * MB
DISK_BYTES = 200 * MB
REPORT_BYTES = 20 * MB
THREADS = 100
OPEN_FILES = 128
RESTARTS = 30


@dataclass(frozen=True)
class Time:
    """Seconds of processor time, which unlike the clock does not depend on the machine's load."""

    statement: float

    # A step that only waits uses no processor, so the clock ends it at this multiple.
    CLOCK_FACTOR = 4

    @property
    def answer(self) -> float:
        return max(self.statement / 4, 1)

    @property
    def notebook(self) -> float:
        """Seconds on the clock for everything, restarts included."""
        return max(self.statement * 20, 120)
