"""Decides which reader a statement belongs to."""

import re
from collections import deque
from importlib import import_module

from ...language import Text
from ...language.errors import write_it_as
from ..syntax.keywords import STATEMENTS
from ..syntax.line import Line, suggestion
from ..syntax.nodes import NAMES, Node
from ..syntax.openings import Vocabulary, opening
from ..syntax.parser import Parser
from ..syntax.splitting import LABEL, split_line
from . import Reader
from .declarations import VariableReader
from .distributions import DistributionReader, named_distribution
from .facts import FactReader, ImpliesReader, IndependentReader, RelationReader
from .formulas import FormulaReader, for_clause
from .sentences import SentenceReader, sentence_in
from .tasks import AskReader

# Each keyword's module and class. A module is imported only when a file uses it.
KEYWORDS = {
    "let": "declarations.LetReader",
    "partition": "declarations.PartitionReader",
    "variable": "declarations.UnlistedReader",
    "uniform": "facts.UniformReader",
    "exclusive": "facts.ExclusiveReader",
    "independent": "facts.IndependentReader",
    "find": "tasks.FindReader",
    "prove": "tasks.ProveReader",
    "derive": "tasks.DeriveReader",
    "check": "tasks.CheckReader",
    "table": "tables.TableReader",
    "records": "tables.RecordsReader",
    "trials": "draws.TrialsReader",
    "urn": "urns.UrnReader",
    "chain": "chains.ChainReader",
    "least": "chains.LeastReader",
    "update": "draws.UpdateReader",
    "graph": "graphs.GraphReader",
    "network": "networks.NetworkReader",
    "title": "notes.TitleReader",
    "note": "notes.NoteReader",
    "story": "notes.StoryReader",
    "ask": "notes.WordingReader",
    "where": "notes.WhereReader",
    "marks": "around_tasks.MarksReader",
    "part": "notes.PartReader",
    "figure": "around_tasks.FigureReader",
    "vary": "vary.VaryReader",
}
# As output writes it.
_INDEPENDENT = re.compile(rf"\s*(?:{STATEMENTS.pattern('independent')})\s*\(([^#]*)\)[\s.]*(?:#.*)?$", re.IGNORECASE)


def reader_for(line: Line, following: deque[Line], vocabulary: Vocabulary | None = None) -> Reader | None:
    """The reader of a line's first statement, or None if it has none. Its other statements go back to `following`."""
    vocabulary = vocabulary or Vocabulary()
    if not (statements := split_line(line, vocabulary)):
        return None
    following.extendleft(reversed(statements[1:]))
    keyword = statements[0].keyword or ""
    if statements[0].text != line.text:  # a line may hold the rows of a data frame
        line = statements[0]
    if keyword == LABEL:
        return _reader("labels.LabelReader", line, 0, following)
    start = opening(line.folded, 0, vocabulary)[1] if keyword else 0
    if keyword == "part" and not line.folded[start:].partition("#")[0].strip(" :()"):
        raise line.error(Text("the line ends too soon"), write_it_as("part a"), start)
    if keyword in ("", "given", "let") and (named := named_distribution(line, start)):
        return DistributionReader(line, named)
    if keyword in ("", "given", "exclusive", "independent") and (clause := for_clause(line, start)):
        fact = reader_for(line._replace(text=line.text[: clause.start()], keyword=keyword), deque(), vocabulary)
        if not isinstance(fact, FactReader):
            raise line.error(Text("only a fact can be stated for each value"), offset=clause.start())
        return FormulaReader(line, clause, fact)
    if keyword in KEYWORDS:
        return _reader(KEYWORDS[keyword], line, start, following)
    if keyword not in ("", "given"):
        is_chinese = not keyword.isascii()
        names = [STATEMENTS.spellings[word][0] if is_chinese else word for word in STATEMENTS.spellings]
        raise line.error(Text("{name}: is not a keyword", name=keyword), suggestion(keyword, names))
    return _without_keyword(line, start, following)


def _without_keyword(line: Line, start: int, following: deque[Line]) -> Reader | None:
    if match := _INDEPENDENT.match(line.folded, start):
        return IndependentReader(line._replace(text=line.text[: match.end(1)]), match.start(1), following)
    if sentence := sentence_in(line, start):
        return SentenceReader(line, sentence)
    parser = Parser(line, start)
    if parser.token.kind == "end":
        return None
    node = parser.union()
    _refuse_bullet(line, node)
    if "?" in (parser.token.kind, parser.ahead().kind):
        return AskReader(parser, node)
    nodes = [node, parser.union()] if parser.accept("implies") else [node]
    is_list = parser.token.kind == "," and node.kind != "compare"
    parser.finish(Text("give each its own relation, as {example}", example="a > 0, b > 0") if is_list else None)
    if node.kind == "in" and len(nodes) == 1 and node.children[0].kind in NAMES:
        return VariableReader(line, node)
    return RelationReader(line, node) if len(nodes) == 1 else ImpliesReader(line, *nodes)


def _refuse_bullet(line: Line, node: Node) -> None:
    side = node.children[0] if node.kind == "compare" else node
    if side.kind == "negative" and line.folded[side.start + 1] == " ":
        rest = line.text[side.start + 1 : side.end].strip()
        cause = Text(
            "{found} could start with the dash of a list, or a minus sign", found=line.text[side.start : side.end]
        )
        raise line.two_readings(side.start, cause, rest, f"-{rest}")


def _reader(path: str, line: Line, start: int, following: deque[Line]) -> Reader:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f".{module}", __package__), name)(line, start, following)
