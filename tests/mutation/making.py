"""The mutants of one source file: mutmut's, and a few more that take a check away."""

import ast
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

SWAPS = {"all": "any", "any": "all", "min": "max", "max": "min"}
# What only the type checker reads, the wording of messages and looks at the clock decide no answer.
LEFT_ALONE = (
    m.Annotation()
    | m.Call(m.Name("TypeVar") | m.Name("field") | m.Name("dataclass_transform"))
    | m.Call(m.Name("Refusal") | m.Name("IllFormed") | m.Name("AttributeError") | m.Name("Text"))
    | m.Expr(m.Call(m.Name("tick")))
)
FOR_THE_TYPE_CHECKER = m.If(m.Name("TYPE_CHECKING"))


class Mutant(NamedTuple):
    place: str  # such as evaluator.model.Model.basis
    function: str  # the outermost one whose body is changed, such as Model.basis, or nothing
    line: int
    mark: str  # stays the same for as long as the mutated lines do
    change: str
    source: str


def _variants(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from operator(node)
    if m.matches(node, m.Raise() | m.Expr(m.Call())):
        yield cst.Pass()
    elif isinstance(node, cst.BooleanOperation):
        yield from (node.left, node.right)
    elif isinstance(node, cst.Name) and node.value in SWAPS:
        yield cst.Name(SWAPS[node.value])


def _walk(node: cst.CSTNode, place: str, function: str = "") -> Iterator[tuple[cst.CSTNode, str, str]]:
    if isinstance(node, cst.FunctionDef | cst.ClassDef):
        place += "." + node.name.value
    if m.matches(node, FOR_THE_TYPE_CHECKER):
        yield from _walk(node.orelse, place, function) if node.orelse else ()
    elif not m.matches(node, LEFT_ALONE):
        yield node, place, function
        for child in node.children:
            enters = not function and isinstance(node, cst.FunctionDef) and child is node.body
            yield from _walk(child, place, place.split(".", 2)[2] if enters else function)


def _wordless(lines: list[str]) -> str:
    """The source, less its layout, the wording that `require` hands to a Refusal, and zip's default spelled out."""
    tree = ast.parse("\n".join(lines))
    for node in ast.walk(tree):
        called = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        if called == "require" and len(node.args) == 4:
            node.args[3] = ast.Constant("")
        elif called == "zip":
            node.keywords = [keyword for keyword in node.keywords if getattr(keyword.value, "value", True)]
    return ast.unparse(tree)


def _shared(old: list[str], new: list[str]) -> int:
    return len(list(takewhile(bool, map(eq, old, new))))


def _difference(original: str, mutated: str) -> str:
    """The lines that differ, with the words that do in «»."""
    old, new = (re.findall(r"\w+|\W", text) for text in (original, mutated))
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    before, after = "".join(old[:start]).rpartition("\n")[2], "".join(old[len(old) - end :]).partition("\n")[0]
    gone, come = (" ".join("".join(words[start : len(words) - end]).split()) for words in (old, new))
    return f"{before.lstrip()}«{gone} → {come}»{after}"


def _replaced(wrapper: MetadataWrapper, node: cst.CSTNode, variant: cst.CSTNode, lines: list[str]) -> str:
    if isinstance(node, cst.Match):
        return wrapper.module.deep_replace(node, variant).code
    span = wrapper.resolve(PositionProvider)[node]
    before = [*lines[: span.start.line - 1], lines[span.start.line - 1][: span.start.column]]
    after = [lines[span.end.line - 1][span.end.column :], *lines[span.end.line :]]
    return "\n".join(before) + wrapper.module.code_for_node(variant) + "\n".join(after)


def mutants(path: Path) -> Iterator[Mutant]:
    lines = path.read_text(encoding="utf-8").split("\n")
    wrapper = MetadataWrapper(cst.parse_module("\n".join(lines)))
    spans, repeats = wrapper.resolve(PositionProvider), Counter[tuple[str, str]]()
    for statement in wrapper.module.body:
        first, last = spans[statement].start.line - 1, spans[statement].end.line
        first -= len(getattr(statement, "decorators", ()))
        original = _wordless(lines[first:last])
        seen = {original}
        for node, place, function in _walk(statement, f"{path.parent.name}.{path.stem}"):
            for variant in _variants(node):
                source = _replaced(wrapper, node, variant, lines)
                if (meaning := _wordless(source.split("\n")[first : last - len(lines)])) not in seen:
                    seen.add(meaning)
                    change = _difference(original, meaning)
                    repeats[place, change] += 1
                    mark = hashlib.sha256(f"{change}{repeats[place, change]}".encode()).hexdigest()[:5]
                    yield Mutant(place, function, spans[node].start.line, mark, change, source)
