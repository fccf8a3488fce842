"""The pages to print: every student's paper, and the key to mark them by."""

import re
from pathlib import Path

from course.common.templates import templates_of
from course.exams.exam import Exam

TEMPLATES = templates_of("course.exams")


def with_every_paper(path: Path, exam: Exam) -> bytes:
    """papers.html or key.html. The instructor may have edited it, so it is only ever added to."""
    saved = path.read_bytes() if path.exists() else b""
    present = set(re.findall(rb"[A-Z]{4}-[0-9]+", saved))
    papers = [paper for paper in exam.papers if paper.code.encode() not in present]
    template = TEMPLATES.get_template(path.name)
    page = template.render(exam=exam, papers=papers, is_new=not saved).encode("utf-8")
    if not saved:
        return page
    new = page.partition(b"<body>\n")[2].rpartition(b"</body>")[0]
    before, end, after = saved.partition(b"</body>")
    return before + new + end + after
