"""Find all of a written answer, wherever the student put it."""

import ast
import re
from collections.abc import Collection, Iterator

from checkers.engine import worked
from course.grading.submissions.code_names import checked_names, defined_names
from course.grading.submissions.notebook import Cell, Notebook

CHARACTERS = 20_000
SENTENCE_WORDS = 5  # a shorter comment or string beside an answer is taken for code
COMMAND = re.compile(r"[#\s]*(?:(?:check|hint|solution|progress)\(.*\)\s*|[%!]\w.*)")
MODEL_ANSWER = "**A good answer**"  # the solutions' own remark
POINTER = re.compile(r"(?i)\b(see|above|below|bottom|end|last cell)\b")
POINTER_WORDS = 12  # a longer text is an answer, whatever it points to
ELSEWHERE = "[Found elsewhere in the notebook, and perhaps not meant as this answer:]"
NOTHING = ". …\"'#\n\t"


def whole_answer(
    name: str, value: str, notebook: Notebook, handout: Notebook, others: Collection[str]
) -> str:
    """`value` is the text that running the notebook gave, and `others` the other exercises."""
    given = {line.strip() for cell in _all(handout) for line in cell.source.split("\n")}
    pieces, text_cells = [value] if value else [], set(notebook.text_cells)
    for cell in _under_question(name, notebook, handout, others):
        if cell in text_cells:
            found = [] if cell.source.startswith(MODEL_ANSWER) else [cell.source]
        else:
            found = list(_in_code(cell.source, name, is_answered=bool(value)))
        for text in found:
            text = _without(given, text)
            if text.strip(NOTHING) and not _is_within(text, " ".join(pieces)):
                pieces.append(text)
    answer = " ".join(pieces)
    length = len(answer.split())
    if length <= 1 or (length <= POINTER_WORDS and POINTER.search(answer)):  # one word, as TODO
        given |= {line.strip() for text in _prose(handout, name, ()) for line in text.split("\n")}
        texts = [t for t in _prose(notebook, name, others) if not _was_handed_out(t, handout)]
        added = [_without(given, text) for text in texts]
        added = [t for t in added if len(t.split()) >= SENTENCE_WORDS and not _is_within(t, answer)]
        if added:
            pieces += [ELSEWHERE, *added]
    return "\n\n".join(pieces)[:CHARACTERS]


def _without(given: set[str], text: str) -> str:
    lines = [line for line in text.split("\n") if not line or line.strip() not in given]
    return "\n".join(line for line in lines if not COMMAND.fullmatch(line)).strip()


def words_in(text: str) -> list[str]:
    """Without the mark that a release puts on a link that it leaves out."""
    return re.findall(r"\w+", text.replace("(not in this copy)", ""))


def _was_handed_out(text: str, handout: Notebook) -> bool:
    """A release cuts sentences from the handout's cells, so words may be missing."""
    own = set(words_in(text))
    return any(own <= set(words_in(cell.source)) for cell in handout.text_cells)


def _prose(notebook: Notebook, name: str, others: Collection[str]) -> Iterator[str]:
    """All the text of a notebook, but for what is in the cells of its answers."""
    text_cells = set(notebook.text_cells)
    for cell in _all(notebook):
        if cell not in text_cells:
            if defined_names(cell.source).isdisjoint([name, *others]):
                yield from _in_code(cell.source, name, is_answered=False)
        elif not cell.source.startswith((MODEL_ANSWER, worked.EXPLANATION)):
            yield cell.source


def _under_question(
    name: str, notebook: Notebook, handout: Notebook, others: Collection[str]
) -> list[Cell]:
    """The cells around the answer, as far as a heading of the handout or another exercise."""
    headings = [cell for cell in handout.text_cells if cell.source.startswith("#")]
    titles = {_title(cell) for cell in headings}
    stub = next((cell for cell in handout.cells if name in defined_names(cell.source)), Cell(0, ""))
    question = [_title(cell) for cell in headings if cell.number < stub.number][-1:]
    groups: list[list[Cell]] = [[]]
    own: list[list[Cell]] = []
    text_cells = set(notebook.text_cells)
    for cell in _all(notebook):
        is_text = cell in text_cells
        names = set() if is_text else {*defined_names(cell.source), *checked_names(cell.source)}
        is_heading = is_text and _title(cell) in titles
        if is_heading or (name not in names and not names.isdisjoint(others)):
            groups.append([])
        if is_heading or name in names or names.isdisjoint(others):
            groups[-1].append(cell)
        is_question = is_heading and _title(cell) in question
        if (name in names or is_question) and groups[-1] not in own:
            own.append(groups[-1])
    return [cell for group in own for cell in group]


def _in_code(code: str, name: str, *, is_answered: bool) -> Iterator[str]:
    code = "\n".join(line for line in code.split("\n") if not COMMAND.fullmatch(line))
    is_own = name in defined_names(code)
    try:
        tree = ast.parse(code)
    except (MemoryError, RecursionError, SyntaxError, ValueError):  # a slip with the quotes
        yield _unquoted(code, name)
        return
    if is_own and not is_answered:
        yield _unquoted(code, name)
        return
    comments = re.findall(r"(?m)(?:^|\s)#+ ?(.*)", code)
    texts = ["\n".join(comments)]
    for statement in tree.body:
        is_loose = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if is_loose or not is_answered:
            constants = (node for node in ast.walk(statement) if isinstance(node, ast.Constant))
            texts += [node.value for node in constants if isinstance(node.value, str)]
    yield from (text for text in texts if len(text.split()) >= SENTENCE_WORDS)


def _unquoted(code: str, name: str) -> str:
    code = re.sub(rf"(?m)^{name}[ \t]*=[ \t]*(\.\.\.)?|\"{{3,}}|'{{3,}}", "", code)
    return re.sub(r"(?m)^[ \t]*#+ ?", "", code)


def _is_within(text: str, whole: str) -> bool:
    return " ".join(text.split()) in " ".join(whole.split())


def _all(notebook: Notebook) -> list[Cell]:
    return sorted(notebook.cells + notebook.text_cells)


def _title(cell: Cell) -> str:
    return cell.source.partition("\n")[0].strip()
