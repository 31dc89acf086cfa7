"""Decides which reader a line belongs to."""

import re
from collections import deque
from importlib import import_module

from ...language import Text
from ..line import Line, suggestion
from ..syntax import Parser
from . import Reader
from .declarations import VariableReader
from .facts import ImpliesReader, IndependentReader, RelationReader
from .tasks import AskReader

# Each keyword's module and class, within `reading`. A module is imported only when a file uses it.
KEYWORDS = {
    "partition": "statements.declarations.PartitionReader",
    "uniform": "statements.facts.UniformReader",
    "exclusive": "statements.facts.ExclusiveReader",
    "independent": "statements.facts.IndependentReader",
    "prove": "statements.tasks.ProveReader",
    "derive": "statements.tasks.DeriveReader",
    "check": "statements.tasks.CheckReader",
    "table": "tables.statements.TableReader",
    "records": "tables.statements.RecordsReader",
    "trials": "statements.draws.TrialsReader",
    "urn": "statements.draws.UrnReader",
    "update": "statements.draws.UpdateReader",
    "graph": "statements.graphs.GraphReader",
    "network": "statements.networks.NetworkReader",
    "title": "statements.teaching.TitleReader",
    "note": "statements.teaching.NoteReader",
    "figure": "statements.teaching.FigureReader",
    "vary": "statements.teaching.VaryReader",
}
_KEYWORD = re.compile(r"\s*(\w+)\s*:")
_INDEPENDENT = re.compile(r"\s*independent\s*\(([^#]*)\)\s*(?:#.*)?$", re.IGNORECASE)  # as output writes it
_LET = re.compile(r'\s*let\s+(?!(?:in|implies|and|or)\b)(?=[\w"])', re.IGNORECASE)
_PART = re.compile(r"\s*part\s+(?!(?:in|implies|and|or)\b)(?=\(?\w+\)?\s*(?:[:#]|$))", re.IGNORECASE)


def reader_for(line: Line, following: deque[Line]) -> Reader | None:
    """The reader of a line, or None for a blank line or a comment."""
    text = line.folded
    if match := _KEYWORD.match(text):
        if match[1].lower() not in KEYWORDS:
            raise line.error(Text("{name}: is not a keyword", name=match[1]), suggestion(match[1], KEYWORDS))
        return _reader(KEYWORDS[match[1].lower()], line, match.end(), following)
    if match := _INDEPENDENT.match(text):
        return IndependentReader(line._replace(text=line.text[: match.end(1)]), match.start(1), following)
    if match := _LET.match(text):
        return _reader("statements.declarations.LetReader", line, match.end(), following)
    if match := _PART.match(text):
        return _reader("statements.teaching.PartReader", line, match.end(), following)
    parser = Parser(line)
    if parser.token.kind == "end":
        return None
    node = parser.union()
    if parser.ahead().kind == "?":
        return AskReader(parser, node)
    nodes = [node, parser.union()] if parser.accept("implies") else [node]
    parser.finish()
    if node.kind == "in" and len(nodes) == 1 and node.children[0].kind in ("name", "quoted"):
        return VariableReader(line, node)
    return RelationReader(line, node) if len(nodes) == 1 else ImpliesReader(line, *nodes)


def _reader(path: str, line: Line, start: int, following: deque[Line]) -> Reader:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"..{module}", __package__), name)(line, start, following)
