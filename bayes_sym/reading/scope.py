"""What the names in a file mean. All declarations and mentions are gathered before any line is resolved."""

import re
import unicodedata
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from ..language import InputError, Text
from ..problem.facts import Source
from ..terms.base import Term, subterms
from ..terms.draws import source_of
from ..terms.events import Named, Variable, YesNo, variables
from ..terms.quantities import Alias, Parameter, Quantity, parameters
from ..terms.spelling import Spelling
from ..terms.statements import Graph
from ..terms.tabled import Tabled
from .line import Line
from .syntax import Node

MOST_OWNERS = 8
_MACRONS = "\u0304\u0305"
_CAPITAL = rf"([A-Z])([{_MACRONS}]?)([0-9]+|[₀-₉]+|_[0-9]+|)([{_MACRONS}]?)"
_ONE_LETTER = re.compile(rf"([^\W\d])([{_MACRONS}])([0-9]*)()")
_SPELLED_AS = {
    **{"&&": "&", "∧": "∩", "\\cap": "∩", "\\land": "∩", "\\wedge": "∩", "并且": "且"},
    **{"∨": "∪", "\\cup": "∪", "\\lor": "∪", "\\vee": "∪", "或者": "或", "+": "∪"},
    **{"\\neg": "¬", "\\lnot": "¬", "^C": "^c", "^{c}": "^c", "^{C}": "^c", "^\\complement": "^c"},
}


class Definition(NamedTuple):
    """A `let` that has not been resolved yet."""

    line: Line
    node: Node


class Drawing(NamedTuple):
    """A `trials:` or an `urn:` line, with what follows its bar. Only an urn has a size."""

    line: Line
    conditions: tuple[Node, ...]
    size: int | None = None


class Scope:
    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self.values: dict[str, tuple[Variable, ...]] = {}  # the variables that have each value, or the first few
        self.crowded: set[Variable] = set()  # variables that came too late for such a list
        self.definitions: dict[str, Definition | Named | Alias | None] = {}  # None while one is being resolved
        self.constants: dict[str, Quantity] = {}  # parameters that stand for a number, as in `vary:`
        self.event_names: set[str] = set()  # names that stand alone as an event somewhere in the file
        self.parameter_names: set[str] = set()
        self.words: set[str] = set()  # every name in the file's formulas
        self.stated: dict[Term, None] = {}  # the variables and parameters that facts and declarations mention
        self.sources: list[Source] = []
        self.spelled: dict[str, str] = {}  # the file's first spelling of each connective
        self.prefixes: dict[Term, str] = {}  # 未患病 and 不合格 each keep their own
        self.written_bare: set[Variable] = set()
        self.written_in_full: set[Variable] = set()
        self.quoted: set[str] = set()
        self.drawings: dict[str, tuple[Drawing, ...]] = {}  # by the name of the variable that is drawn
        self.provisional: set[str] = set()  # variables of urns, to which another line may still add values
        self.graph: Graph | None = None  # the one that all `graph:` and `network:` lines so far draw

    def child(self) -> "Scope":
        """A scope that starts from this one and leaves it as it is."""
        child = copy(self)
        child.__dict__.update({name: copy(value) for name, value in vars(self).items()})
        return child

    def declare(self, variable: Variable) -> Variable:
        if isinstance(variable, YesNo):
            self._claim(variable.name, is_new=variable not in self.stated)
            self.event_names.add(variable.name)
        elif variable not in self.stated:
            if variable.name in self.provisional:
                self._retract(self.variables.pop(variable.name))
            if variable.name:
                self._claim(variable.name)
                self.variables[variable.name] = variable
            for value in variable.values:
                if len(owners := self.values.get(value, ())) < MOST_OWNERS:
                    self.values[value] = (*owners, variable)
                else:
                    self.crowded.add(variable)
        self.provisional.discard(variable.name)
        self.stated[variable] = None
        return variable

    def _retract(self, variable: Variable) -> None:
        del self.stated[variable]
        for value in variable.values:
            if owners := tuple(owner for owner in self.values.pop(value) if owner is not variable):
                self.values[value] = owners

    def define(self, name: str, definition: Definition | Named | Alias) -> None:
        self._claim(name)
        self.definitions[name] = definition

    def _claim(self, name: str, is_new: bool = True) -> None:
        if is_new and (name in self.variables or name in self.definitions or YesNo.in_use(name) in self.stated):
            raise InputError(
                Text("{name} already has a meaning", name=name), Text("declare each name once, above its parts")
            )

    def adopt(self, term: Term) -> None:
        """Take the names of a term that was built in Python."""
        is_plain = isinstance(term, Tabled | Graph)  # made of variables alone
        for variable in term.args if is_plain else variables(term):
            if variable not in self.stated:
                self.declare(source_of(variable))
        if is_plain:
            return
        self.parameter_names.update(parameter.name for parameter in parameters(term))
        for part in subterms(term):
            if isinstance(part, Named | Alias) and self.definitions.get(part.name) is not part:
                self.define(part.name, part)

    def state(self, terms: Iterable[Term]) -> None:
        for term in terms:
            is_plain = isinstance(term, Tabled | Graph)
            self.stated.update(dict.fromkeys(term.args if is_plain else (*variables(term), *parameters(term))))

    def is_declared(self, name: str) -> bool:
        return name in self.variables or name in self.values or name in self.definitions

    def is_event(self, name: str) -> bool:
        return name in self.event_names or name in self.values or name in self.definitions

    def mention(self, node: Node, in_event: bool = False) -> None:
        """Note the names in a piece of syntax, which is an event or a number."""
        if node.kind in ("name", "quoted", "compare", "in"):
            self.note_words(node)
        if node.kind == "name" and in_event:
            letters = lettered(node.text)
            self.event_names.add(letters[0][0] if len(letters) == 1 else node.text)
        elif node.kind in ("name", "quoted"):
            (self.event_names if in_event else self.parameter_names).add(node.text)
        elif node.kind == "sum" or (node.kind == "call" and node.text.lower() == "sum"):
            for position, child in enumerate(node.children if node.kind == "sum" else node.children[0].children):
                self.mention(child, position == 0)
        elif node.kind == "index":
            self.mention(node.children[0], in_event)
        elif in_event and node.kind in ("compare", "in"):
            for call in _calls(node):
                self.mention(call, True)
        else:
            for position, child in enumerate(node.children):
                is_function = not in_event and is_applied(node, position)
                if not is_function:
                    self.mention(child, in_event or (node.kind == "call" and node.text in ("P", "Pr")))

    def note_words(self, node: Node) -> None:
        if node.kind in ("name", "quoted"):
            self.words.add(node.text)
        for child in node.children:
            self.note_words(child)

    def spell(self, connective: str, spelling: str) -> None:
        self.spelled.setdefault(connective, _SPELLED_AS.get(spelling, spelling))

    @property
    def names(self) -> list[str]:
        """The names that facts and declarations give a meaning to."""
        loose = [thing.name for thing in self.stated if isinstance(thing, YesNo | Parameter)]
        return [*self.variables, *self.values, *self.definitions, *loose]

    @property
    def spelling(self) -> Spelling:
        shared = {
            variable
            for value, owners in self.values.items()
            if len(owners) > 1
            or value in self.variables
            or value in self.definitions
            or YesNo.in_use(value) in self.stated
            for variable in owners
        }
        spelled = self.spelled
        is_chinese = any("\u4e00" <= name[0] <= "\u9fff" for name in self.names)
        both = spelled.get("and", "," if is_chinese else "and")
        return Spelling(
            both=both,
            either=spelled.get("or", "或" if is_chinese else "or" if both in ("and", ",") else "∪"),
            negation=spelled.get("not", "非" if is_chinese else "not" if both in ("and", ",") else "¬"),
            comma_after_bar="after bar" in spelled or "and" not in spelled,
            qualified=frozenset(shared | self.crowded | (self.written_in_full - self.written_bare)),
            quoted=frozenset(self.quoted),
            prefixes=frozenset(self.prefixes.items()),
        )


def lettered(name: str) -> list[tuple[str, bool]]:
    """`AB̄1` as its capitals, each with whether it has a macron. Any other name gives nothing."""
    spread = unicodedata.normalize("NFD", name)
    parts = re.findall(_CAPITAL, spread) if re.fullmatch(f"(?:{_CAPITAL})+", spread) else _ONE_LETTER.findall(spread)
    if sum(len(piece) for part in parts for piece in part) != len(spread):
        return []
    return [(letter + digits, bool(before or after)) for letter, before, digits, after in parts]


def is_applied(node: Node, position: int) -> bool:
    """Whether this child is a name with a bracket straight after it, as in f(x)."""
    if node.kind != "multiply" or position >= len(node.signs) or node.signs[position].kind != "beside":
        return False
    name, after = node.children[position : position + 2]
    while after.kind == "power":
        after = after.children[0]
    return name.kind == "name" and after.kind == "group" and name.end == after.start


def _calls(node: Node) -> list[Node]:
    return [node] if node.kind == "call" else [call for child in node.children for call in _calls(child)]
