"""A Bayesian network from a file in the Bayesian Interchange Format."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from math import gcd, lcm, prod
from typing import NamedTuple

from ..language import InputError, Place, Text
from ..language.errors import the_limit_is
from ..problem.facts import cycle_in
from ..terms.events import Variable
from ..terms.numerals import DECIMAL, read_numeral
from ..terms.statements import Graph
from ..terms.tabled import Tabled, common_scale
from .decoding import decode
from .syntax.line import suggestion
from .tables.options import Options
from .tables.paths import file_start, path_of

MOST_BYTES = 50_000_000
MOST_ENTRIES = 5_000_000
LONGEST_NUMBER = 400  # digits, with the exponent written out
TOLERANCE = 10**6  # a row may miss 1 by one part in this many

_QUOTED = r'"[^"\n]*"'
# A comment starts only where a token could, so that a value such as Asy/Patch stays whole.
_TOKEN = re.compile(
    rf'//[^\n]*|/\*.*?(?:\*/|\Z)|({_QUOTED}|[{{}}()\[\];|"]|(?:[^\s{{}}()\[\];|",/]+|/(?![/*]))+)', re.DOTALL
)
_DECLARED = re.compile(r'(?m)^variable ([^"{\n]*[^"{\s]) *\{')
_LISTED = re.compile(r'discrete *\[ *(\d{1,7}) *\] *\{([^"\n]*?)\} *;')
_COMMENT = re.compile(r"/\*|(?<!\S)//")
_NUMBER = re.compile(rf"\+?(?:{DECIMAL}|[0-9]+\.)")
_SIGNS = frozenset('{}()[];|"')
Ratio = tuple[int, int]


class BifNetwork(NamedTuple):
    graph: Graph
    tables: list[Tabled]
    rescaled: Counter[Variable]  # how many rows of each table


class _Block(NamedTuple):
    """A `probability` block. A row is its labels, or its keyword, and its numbers. `at` numbers a token."""

    at: int
    names: list[str]
    rows: list[tuple[int, tuple[str, ...] | str, list[str]]]


def read_bif(options: Options) -> tuple[BifNetwork, str]:
    """The network in the file that a line names, and the file's encoding."""
    path = path_of(options)
    with file_start(options), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        hint = Text("the limit is {limit} bytes", limit=MOST_BYTES)
        raise InputError(Text("this file is too large"), hint, Place(str(path)))
    text, encoding = decode(data, str(path), options.encoding)
    return parse_bif(text, str(path), options), encoding


def parse_bif(text: str, file: str, options: Options) -> BifNetwork:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return _Parser(_with_quotes(text), file, options).network()


def _with_quotes(text: str) -> str:
    """pgmpy puts no quotes round a name with spaces or brackets in it. Its declaration shows where it ends."""
    names = set(_DECLARED.findall(text))
    for size, listed in _LISTED.findall(text):
        if len(values := listed.split(",")) == int(size):
            names.update(map(str.strip, values))
    odd = sorted(
        (name for name in names if name and _TOKEN.findall(name) != [name] and not _COMMENT.search(name)),
        key=len,
        reverse=True,
    )
    if not odd:
        return text
    return re.sub(
        rf"(?:(?<=[{{(,|])|(?<=variable ))( *)({'|'.join(map(re.escape, odd))})(?= *[,|){{}}])", r'\1"\2"', text
    )


class _Parser:
    """Commas only separate, as spaces do, so they are no tokens. A place is found from a token's number when needed."""

    def __init__(self, text: str, file: str, options: Options) -> None:
        self.text, self.file, self.options = text, file, options
        self.tokens = list(filter(None, _TOKEN.findall(text)))
        self.at = 0
        self.variables: dict[str, Variable] = {}
        self.declared_at: dict[Variable, int] = {}
        self.blocks: list[_Block] = []
        self.entries = 0
        self.rescaled: Counter[Variable] = Counter()

    def error(self, at: int, cause: Text, hint: Text | None = None) -> InputError:
        starts = (match.start() for match in _TOKEN.finditer(self.text) if match[1])
        offset = next(islice(starts, at, None), len(self.text.rstrip()))
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return InputError(cause, hint, Place(self.file, line, column))

    def unexpected(self, at: int, expected: str) -> InputError:
        hint = Text("{expected} should come here", expected=expected)
        if at >= len(self.tokens):
            return self.error(at, Text("the file ends too soon"), hint)
        return self.error(at, Text("{found} cannot stand here", found=_printable(self.tokens[at])), hint)

    def peek(self) -> str:
        return self.tokens[self.at].lower() if self.at < len(self.tokens) else ""

    def accept(self, word: str) -> bool:
        self.at += (found := self.peek() == word)
        return found

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.unexpected(self.at, word)

    def words(self, closer: str, but: str = "") -> list[str]:
        """The words up to the closer, which is passed."""
        start = self.at
        try:
            end = self.tokens.index(closer, start)
        except ValueError:
            end = len(self.tokens)
        found, self.at = self.tokens[start:end], end + 1
        if end == len(self.tokens) or not _SIGNS.isdisjoint(found):
            stray = next((at for at, word in enumerate(found, start) if word in _SIGNS and word != but), end)
            if stray < end or end == len(self.tokens):
                raise self.unexpected(stray, closer)
        return found

    def names(self, closer: str, but: str = "") -> list[str]:
        return [word[1:-1] if word[0] == '"' else word for word in self.words(closer, but) if word != but]

    def skip_properties(self) -> None:
        while self.accept("property"):
            depth = 0
            while not self.accept(";"):
                depth += (self.peek() == "{") - (self.peek() == "}")
                if depth < 0 or not self.peek():
                    raise self.unexpected(self.at, ";")
                self.at += 1

    def network(self) -> BifNetwork:
        readers = {"network": self.heading, "variable": self.variable, "probability": self.probability}
        while word := self.peek():
            if word not in readers:
                raise self.unexpected(self.at, "network, variable, probability")
            self.at += 1
            readers[word]()
            self.skip_properties()
            self.expect("}")
            self.accept(";")
        if not self.variables:
            raise self.error(0, Text("this file declares no variable"))
        tables: dict[Variable, Tabled] = {}
        for block in self.blocks:
            table = self.table(block)
            if table.variable in tables:
                raise self.error(block.at, Text("{name} already has a table", name=table.variable))
            tables[table.variable] = table
        for variable, at in self.declared_at.items():
            if variable not in tables:
                raise self.error(at, Text("{name} has no table", name=variable))
        if cycle := cycle_in({variable: table.parents for variable, table in tables.items()}):
            at = next(block.at for block in self.blocks if block.names[0] == cycle[0].name)
            raise self.error(at, Text("the arrows go round in a circle: {cycle}", cycle=" -> ".join(map(str, cycle))))
        listed = [tables[variable] for variable in self.declared_at]
        edges = tuple((parent, table.variable) for table in listed for parent in table.parents)
        return BifNetwork(Graph(edges, *self.declared_at), listed, self.rescaled)

    def heading(self) -> None:
        self.words("{")

    def variable(self) -> None:
        at, names = self.at, self.names("{")
        if len(names) != 1 or not names[0]:
            raise self.unexpected(at + len(names[:1]), "{")
        if names[0] in self.variables:
            raise self.error(at, Text("{name} already has a meaning", name=names[0]))
        self.skip_properties()
        for word in ("type", "discrete", "["):
            self.expect(word)
        size = self.words("]")
        self.expect("{")
        start, values = self.at, self.names("}")
        self.accept(";")
        if size != [str(len(values))] or "" in values:
            cause = Text(
                "{name} lists {count} values, where {size} are announced",
                name=names[0],
                count=len(values),
                size=" ".join(size),
            )
            raise self.error(start, cause, Text('a name with other characters goes in quotes, as "R&D #1"'))
        try:
            variable = self.variables[names[0]] = Variable(names[0], values)
        except InputError as error:
            raise self.error(start, error.cause) from None
        self.declared_at[variable] = at

    def probability(self) -> None:
        self.expect("(")
        start = self.at
        block = _Block(start, self.names(")", but="|"), [])
        bars = [at for at in range(start, self.at) if self.tokens[at] == "|"]
        if not block.names or bars not in ([], [start + 1]):
            raise self.unexpected(bars[-1] if bars else start, "(child | parents)")
        self.blocks.append(block)
        self.expect("{")
        while (word := self.peek()) in ("(", "table", "default", "property"):
            if word == "property":
                self.skip_properties()
                continue
            at, self.at = self.at, self.at + 1
            block.rows.append((at, tuple(self.names(")")) if word == "(" else word, self.words(";")))

    def table(self, block: _Block) -> Tabled:
        for name in block.names:
            if name not in self.variables:
                raise self.error(
                    block.at, Text("{name} is not a declared variable", name=name), suggestion(name, self.variables)
                )
        child, *parents = scope = [self.variables[name] for name in block.names]
        if len(set(scope)) < len(scope):
            raise self.error(block.at, Text("the same variable is listed twice"))
        self.entries += prod(len(variable.values) for variable in scope)
        if self.entries > MOST_ENTRIES:
            raise self.error(
                block.at,
                Text("this network has too many probabilities"),
                the_limit_is(MOST_ENTRIES),
            )
        rows: dict[tuple[str, ...] | str, tuple[list[int], int]] = {}
        for at, labels, numbers in self.rows(block, child, parents):
            if labels in rows:
                raise self.error(at, Text("the row {row} of {name} is given twice", row=_shown(labels), name=child))
            rows[labels] = self.row(at, labels, numbers, child)
        listed = []
        for labels in product(*(parent.values for parent in parents)):
            if (row := rows.get(labels) or rows.get("default")) is None:
                raise self.error(
                    block.at, Text("the table of {name} has no row for {row}", name=child, row=_shown(labels))
                )
            listed.append(row)
        scale = common_scale(total for _, total in listed)
        return Tabled(tuple([weight * (scale // total or 1) for row, total in listed for weight in row]), scale, *scope)

    def rows(
        self, block: _Block, child: Variable, parents: list[Variable]
    ) -> Iterator[tuple[int, tuple[str, ...] | str, list[str]]]:
        for at, labels, numbers in block.rows:
            if labels == "table":
                yield from self.flat(at, numbers, child, parents)
                continue
            if labels != "default":
                if len(labels) != len(parents):
                    cause = Text(
                        "the row {row} of {name} needs one label for each parent", row=_shown(labels), name=child
                    )
                    raise self.error(at, cause)
                for label, parent in zip(labels, parents, strict=True):
                    if label not in parent.positions:
                        cause = Text("{value} is not a value of {name}", value=label, name=parent)
                        raise self.error(at, cause, suggestion(label, parent.values))
            yield at, labels, numbers

    def flat(
        self, at: int, numbers: list[str], child: Variable, parents: list[Variable]
    ) -> Iterator[tuple[int, tuple[str, ...], list[str]]]:
        """The format lists a flat table with the child's value changing slowest, and the last parent's fastest."""
        count = prod(len(parent.values) for parent in parents)
        if len(numbers) != count * len(child.values):
            cause = Text(
                "{quantity} needs {wanted} values, not {found}",
                quantity=child,
                wanted=count * len(child.values),
                found=len(numbers),
            )
            raise self.error(at, cause)
        for row, labels in enumerate(product(*(parent.values for parent in parents))):
            yield at, labels, numbers[row::count]

    def row(self, at: int, labels: tuple[str, ...] | str, numbers: list[str], child: Variable) -> tuple[list[int], int]:
        """Whole weights and their total."""
        if len(numbers) != len(child.values):
            cause = Text(
                "the row {row} of {name} has {found} numbers, not {wanted}",
                row=_shown(labels),
                name=child,
                found=len(numbers),
                wanted=len(child.values),
            )
            raise self.error(at, cause)
        ratios = list(filter(None, map(_ratio, numbers)))
        if len(ratios) < len(numbers):
            stray = next(text for text in numbers if _ratio(text) is None)
            raise self.error(at, Text("{found} is not a probability", found=_printable(stray)))
        scale = lcm(*[bottom for _, bottom in ratios])
        weights = [top * (scale // bottom) for top, bottom in ratios]
        total = sum(weights)
        if total != scale:
            if not total or (abs(total - scale) * TOLERANCE > scale and not self.options.normalise):
                cause = Text(
                    "the row {row} of {name} adds up to {total}, not 1",
                    row=_shown(labels),
                    name=child,
                    total=f"{total / scale:.10g}" if total < 1000 * scale else "> 1000",
                )
                hint = Text("if its numbers were rounded, write\n    {line}", line=self.options.offer("normalise"))
                raise self.error(at, cause, hint if total else None)
            self.rescaled[child] += 1
            shared = gcd(*weights)
            return [weight // shared for weight in weights], total // shared
        return weights, total


@lru_cache(maxsize=4096)
def _ratio(text: str) -> Ratio | None:
    exponent = text.lower().partition("e")[2]
    if len(text) > LONGEST_NUMBER or not _NUMBER.fullmatch(text) or abs(int(exponent or 0)) > LONGEST_NUMBER:
        return None
    value = read_numeral(text.removesuffix("."))
    return None if value is None else value.as_integer_ratio()


def _shown(labels: tuple[str, ...] | str) -> str:
    return labels if isinstance(labels, str) else f"({', '.join(labels)})" if labels else "table"


def _printable(word: str) -> str:
    return word[:40] if word.isprintable() else ascii(word[:40])
