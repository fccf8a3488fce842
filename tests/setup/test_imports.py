import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("package", "above"), [("helpers", "checkers|course"), ("checkers", "course")]
)
def test_imports_run_one_way(package, above):
    upward = re.compile(rf"^\s*(?:from|import) (?:{above})\b", re.MULTILINE)
    modules = list((ROOT / package).rglob("*.py"))
    assert modules
    assert [path for path in modules if upward.search(path.read_text(encoding="utf-8"))] == []
