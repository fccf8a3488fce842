"""Reading the solutions notebooks, where the tag "solution" marks what learners do not get."""

import ast
import importlib.util
import json
from pathlib import Path
from typing import Any

TAG = "solution"

Cell = dict[str, Any]


def cells(lesson: str) -> list[Cell] | None:
    """The cells of the lesson's solutions notebook. The students' release has none."""
    spec = importlib.util.find_spec("checkers.solutions")
    paths = (
        sorted(Path(spec.origin).parent.glob(f"{lesson}_*.ipynb")) if spec and spec.origin else []
    )
    return json.loads(paths[0].read_bytes())["cells"] if paths else None


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def is_solution(cell: Cell) -> bool:
    return TAG in cell["metadata"].get("tags", [])


def definitions(cell: Cell) -> dict[str, ast.stmt]:
    """The functions and variables that a solution cell defines at its top level."""
    found: dict[str, ast.stmt] = {}
    if cell["cell_type"] == "code" and is_solution(cell):
        for statement in ast.parse(source(cell)).body:
            if isinstance(statement, ast.FunctionDef):
                found[statement.name] = statement
            elif isinstance(statement, ast.Assign):
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        found[node.id] = statement
    return found


def worked_answer(notebook: list[Cell], name: str) -> str:
    """The solution cells from the one that defines `name` to the next task, as Markdown."""
    start = next(index for index, cell in enumerate(notebook) if name in definitions(cell))
    pieces = []
    for cell in notebook[start:]:
        is_code = cell["cell_type"] == "code"
        if is_solution(cell):
            pieces.append(f"```python\n{source(cell)}\n```" if is_code else source(cell))
        elif not is_code:
            break
    return "\n\n".join(pieces)
