"""What the names in a file mean. All declarations and mentions are gathered before any line is resolved."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from ...language import Place
from ...language.characters import starts_with_han
from ...language.symbols import GREEK
from ...problem.facts import Source
from ...problem.spelling import LOWERED, PLAIN_DIGITS, Spelling, numbered_spellings
from ...terms.arithmetic import Alias, Parameter, Quantity
from ...terms.base import Term, subterms
from ...terms.draws import source_of
from ...terms.events import Named, Variable, YesNo, variables
from ...terms.quantities import is_random, parameters
from ...terms.random_numbers import Unlisted
from ...terms.statements import Graph
from ...terms.tabled import Tabled
from ...verdict.facts import Fact
from ..syntax.keywords import MOMENTS
from ..syntax.line import Line
from ..syntax.nodes import NAMES, Node, brackets_after, items
from .misuse import declared_twice

MOST_OWNERS = 8
_NUMBERED = re.compile(rf"(.*?[^0-9_{LOWERED}])_?([0-9]+|[{LOWERED}]+)")
_TYPESET = re.compile(f"_[0-9]|[{LOWERED}Α-ω]")
_LETTER = re.compile(r"[A-Za-zΑ-ω][0-9]*")
_OPERATIONS = ("add", "multiply", "group", "negative", "power", "frac", "sqrt", "comma", "given")
_GREEK = {own: (letter, name) for name, letter in GREEK.items() for own in (letter, name) if letter != "Ω"}
_SPELLED_AS = {
    **{"&&": "&", "∧": "∩", "\\cap": "∩", "\\land": "∩", "\\wedge": "∩", "并且": "且"},
    **{"∨": "∪", "\\cup": "∪", "\\lor": "∪", "\\vee": "∪", "或者": "或", "+": "∪"},
    **{"!": "¬", "^\\prime": "'", "^{\\prime}": "'", "^{\\complement}": "^c"},
    **{"\\neg": "¬", "\\lnot": "¬", "^C": "^c", "^{c}": "^c", "^{C}": "^c", "^\\complement": "^c"},
}


class Definition(NamedTuple):
    """A `let` that has not been resolved yet."""

    line: Line
    node: Node


class DrawingLine(NamedTuple):
    """A `trials:` or an `urn:` line, with what follows its bar. Only an urn of plain numbers has a size."""

    line: Line
    conditions: tuple[Node, ...]
    is_urn: bool = False
    size: int | None = None


class Scope:
    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self.values: dict[str, tuple[Variable, ...]] = {}  # the variables that have each value, or the first few
        self.crowded: set[Variable] = set()  # variables that came too late for such a list
        self.definitions: dict[str, Definition | Named | Alias | None] = {}  # None while one is being resolved
        self.constants: dict[str, Quantity] = {}  # parameters that stand for a number, as in `vary:`
        self.unlisted: dict[str, Unlisted] = {}  # from `variable:`
        self.promised: set[str] = set()  # variables that a `~` is about to declare
        self.letters: dict[str, Variable] = {}  # those of a `for` that are read as variables
        self.running: set[str] = set()  # all the letters of the `for` that is being read
        self.labels: dict[str, str] = {}  # those that stand for one label at present
        self.event_names: set[str] = set()  # names that stand alone as an event somewhere in the file
        self.parameter_names: set[str] = set()
        self.words: set[str] = set()  # every name in the file's formulas
        self.uses: dict[str, int] = {}  # how often each stands in them
        self.doubted: dict[str, int] = {}  # how often where it could be something else, as `non` in `non-smoker`
        self.own_names: set[str] = set()  # names that are quoted somewhere, or are a node or are drawn
        self.has_typeset_names = False  # whether any name has a subscript or a Greek letter
        self.sides: set[str] = set()  # names that are a whole side of a relation
        self.arguments: list[tuple[Node, Node]] = []  # each `p( )` that is yet to be told from a product
        self.new_events: dict[str, tuple[Line, Node]] = {}  # undeclared events that are yet to be looked over
        self.stated: dict[Term, None] = {}  # the variables and parameters that facts and declarations mention
        self.sources: list[Source] = []
        self.spelled: dict[str, str] = {}  # the file's first spelling of each connective
        self.prefixes: dict[Term, str] = {}  # 未患病 and 不合格 each keep their own
        self.written_bare: set[Variable] = set()
        self.written_in_full: set[Variable] = set()
        self.quoted: set[str] = set()
        self.drawings: dict[str, tuple[DrawingLine, ...]] = {}  # by the name of the variable that is drawn
        self.drawing_facts: list[Fact] = []  # of those lines
        self.last_draws: dict[str, tuple[int, Place | None]] = {}  # the latest of each that is spoken of, and where
        self.chains: dict[str, Line] = {}  # by the name of the variable
        self.wholes: set[str] = set()  # parameters that stand somewhere for a whole number
        self.has_waits = False
        self.provisional: set[str] = set()  # variables of urns, to which another line may still add values
        self.graph: Graph | None = None  # the one that all `graph:` and `network:` lines so far draw

    def child(self) -> "Scope":
        """A scope that starts from this one and leaves it as it is."""
        child = copy(self)
        child.__dict__.update({name: copy(value) for name, value in vars(self).items()})
        return child

    def declare(self, variable: Variable) -> Variable:
        self._note_spelling(" ".join([variable.name, *variable.values]))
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

    def declare_unlisted(self, variable: Unlisted) -> None:
        self._note_spelling(variable.name)
        self._claim(variable.name)
        self.unlisted[variable.name] = variable

    def _retract(self, variable: Variable) -> None:
        del self.stated[variable]
        for value in variable.values:
            if owners := tuple(owner for owner in self.values.pop(value) if owner is not variable):
                self.values[value] = owners

    def define(self, name: str, definition: Definition | Named | Alias) -> None:
        self._note_spelling(name)
        self._claim(name)
        self.definitions[name] = definition

    def _claim(self, name: str, is_new: bool = True) -> None:
        is_taken = name in self.variables or name in self.definitions or name in self.unlisted
        if is_new and (is_taken or YesNo.in_use(name) in self.stated):
            raise declared_twice(name)

    def adopt(self, term: Term) -> None:
        """Take the names of a term that was built in Python."""
        for variable in term.parts if isinstance(term, Tabled | Graph) else variables(term):
            if variable not in self.stated:
                self.declare(source_of(variable))
        if isinstance(term, Tabled | Graph):
            return
        self.parameter_names.update(names := [parameter.name for parameter in parameters(term)])
        self._note_spelling(" ".join(names))
        for part in subterms(term):
            if (type(part) is Named or type(part) is Alias) and self.definitions.get(part.name) is not part:
                self.define(part.name, part)

    def state(self, terms: Iterable[Term]) -> None:
        for term in terms:
            is_plain = isinstance(term, Tabled | Graph)
            self.stated.update(dict.fromkeys(term.parts if is_plain else (*variables(term), *parameters(term))))

    def is_declared(self, name: str) -> bool:
        return name in self.variables or name in self.values or name in self.definitions or name in self.unlisted

    def is_variable(self, name: str) -> bool:
        """Whether it stands for a variable, or for a number that is built from one."""
        name = self.one_spelling(name)
        if name in self.variables or name in self.unlisted or name in self.promised:
            return True
        meaning = self.definitions.get(name)
        if not isinstance(meaning, Definition):
            return isinstance(meaning, Alias) and is_random(meaning)
        self.definitions[name] = None
        try:
            return self.is_random(meaning.node)
        finally:
            self.definitions[name] = meaning

    def is_random(self, node: Node) -> bool:
        """Whether the syntax is a number built from variables."""
        if node.kind in NAMES:
            return self.is_variable(node.text) or (node.kind == "name" and bool(self.factors_of(node.text)))
        if node.kind == "call":
            word = node.text.lower()
            return word not in ("p", "pr") and (
                word in ("count", "first") or any(map(self.is_random, items(node.children[0])))
            )
        if node.kind == "choice":
            return bool(self.names_behind(node.children[1]) - self.constants.keys()) or self.is_random(_branches(node))
        parts = node.children[:1] if node.kind == "index" else node.children if node.kind in _OPERATIONS else ()
        return any(self.is_random(part) for at, part in enumerate(parts) if not (at and moment_at(node, at - 1)))

    def factors_of(self, name: str) -> list[str]:
        """The letters of `XY` or `aX`, unless the file has the whole as a name."""
        letters = _LETTER.findall(name)
        if len(letters) < 2 or "".join(letters) != name or name in GREEK or name in self.sides or self.has(name):
            return []
        numbers = [letter for letter in letters if not self.is_variable(letter)]
        is_plain = all(own.islower() or self.is_number(own) for own in numbers) and numbers == letters[: len(numbers)]
        return letters if is_plain and len(numbers) < min(len(letters), 3) else []

    def names_behind(self, node: Node) -> set[str]:
        """The names in the syntax, and in the definitions of those that are yet to be resolved."""
        found, stack = set[str](), [node]
        while stack:
            stack += (own := stack.pop()).children
            if own.kind in NAMES and own.text not in found:
                found.update([own.text, *self.factors_of(own.text)])
                if isinstance(meaning := self.definitions.get(own.text), Definition):
                    stack.append(meaning.node)
        return found

    def has(self, name: str) -> bool:
        """Whether the file has made this a name beyond doubt, so that it cannot be a spelling of something else."""
        if self.is_declared(name) or name in self.own_names or name in self.constants:
            return True
        if YesNo.in_use(name) in self.stated or Parameter.existing(name) in self.stated:
            return True
        return any(source.has(YesNo(name)) for source in self.sources)

    def is_sure(self, name: str) -> bool:
        """Whether the name stands somewhere that leaves no doubt about it."""
        return self.uses.get(name, 0) > self.doubted.get(name, 0) or self.has(name)

    def is_event(self, name: str) -> bool:
        if name in self.event_names:
            return True
        name = self.one_spelling(name)
        return name in self.event_names or name in self.values or name in self.definitions

    def is_number(self, name: str) -> bool:
        name = self.one_spelling(name)
        if name in self.definitions:
            meaning = self.definitions[name]
            return isinstance(meaning, Alias) or (isinstance(meaning, Definition) and _is_arithmetic(meaning.node))
        return name in self.parameter_names or name in self.constants

    def one_spelling(self, name: str) -> str:
        """`A1`, `A_1` and `A₁` are one name, as are `α` and `alpha`, unless the file declares more than one."""
        if not (self.has_typeset_names or _TYPESET.search(name)) or len(spellings := _spellings(name)) < 2:
            return name
        others = [own for own in spellings if own != name and (own in self.uses or self.has(own))]
        if not others or self.has(name):
            return name
        return next(filter(self.has, others), None) or next(own for own in spellings if own in self.uses)

    def note_words(self, node: Node) -> None:
        if node.kind in NAMES:
            if node.text not in self.uses:
                self._note_spelling(node.text)
            self.words.add(node.text)
            self.uses[node.text] = self.uses.get(node.text, 0) + 1
            if node.kind == "quoted":
                self.own_names.add(node.text)
        for child in node.children:
            self.note_words(child)

    def _note_spelling(self, names: str) -> None:
        self.has_typeset_names = self.has_typeset_names or bool(_TYPESET.search(names))

    def spell(self, connective: str, spelling: str) -> None:
        self.spelled.setdefault(connective, _SPELLED_AS.get(spelling, spelling))

    @property
    def names(self) -> list[str]:
        """The names that facts and declarations give a meaning to."""
        loose = [thing.name for thing in self.stated if isinstance(thing, YesNo | Parameter)]
        return [*self.variables, *self.unlisted, *self.values, *self.definitions, *loose]

    @property
    def spelling(self) -> Spelling:
        own_names = {*self.variables, *self.definitions, *(own.name for own in self.stated if isinstance(own, YesNo))}
        shared = {
            variable
            for value, owners in self.values.items()
            if len(owners) > 1 or value in own_names
            for variable in owners
        }
        spelled = self.spelled
        is_chinese = any(map(starts_with_han, self.names))
        both = spelled.get("and", "," if is_chinese else "and")
        return Spelling(
            both=both,
            either=spelled.get("or", "或" if is_chinese else "or" if both in ("and", ",") else "∪"),
            negation=spelled.get("not", "非" if is_chinese else "not" if both in ("and", ",") else "¬"),
            comma_after_bar="after bar" in spelled or "and" not in spelled,
            qualified=frozenset(shared | self.crowded | (self.written_in_full - self.written_bare)),
            quoted=frozenset(self.quoted),
            variance=spelled.get("Var", ""),
            prefixes=frozenset(self.prefixes.items()),
            names=frozenset(self.names),
        )


def moment_at(node: Node, position: int) -> str | None:
    """ "E", "Var", "SD" or "Cov", if this factor ends in a word for one of them and brackets follow it."""
    if not brackets_after(node, position):
        return None
    name = node.children[position].text
    return MOMENTS.exactly(name) or MOMENTS.exactly(without_coefficient(name))


def without_coefficient(name: str) -> str:
    """The `E` of `aE(X)`."""
    return name[1:] if name[0].islower() and name[1:2].isupper() else name


def _branches(choice: Node) -> Node:
    return choice._replace(kind="add", children=choice.children[::2])


def _spellings(name: str) -> Sequence[str]:
    if name[-1:].isdigit() and (found := _NUMBERED.fullmatch(name)):
        return numbered_spellings(found[1], found[2].translate(PLAIN_DIGITS))
    return _GREEK.get(name, ())


def _is_arithmetic(node: Node) -> bool:
    return node.kind in ("number", "call", "frac") or (
        node.kind != "compare" and any(map(_is_arithmetic, node.children))
    )
