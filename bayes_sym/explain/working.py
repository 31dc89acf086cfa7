"""The lines of an argument, in the order in which a reader meets them: what a formula needs, and then the formula.

A board leaves out substeps, quotes what an earlier task has shown, and works only one of several parallel cases.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

from ..language import Joined, Text
from ..terms.arithmetic import ZERO, Relation, Statement
from ..terms.events import Or, variables
from ..terms.quantities import Prob, probabilities
from ..theory.tools.reasons import foremost, together
from ..verdict.evidence import Legend
from ..verdict.working import Argument, Block, Checked, Line
from .items import Piece, Shown, Table
from .page import Values
from .priors import with_priors_first

IN_A_SHORT_FORMULA, MOST_IN_A_FORMULA = 3, 8  # probabilities
FEW_LINES = 3
MOST_WORKED = 8  # values that have working of their own beside their table

Source = Callable[[Statement], Text | None]  # where a page has shown a claim


class Working:
    """For one task. With `is_full` it gives every checked line."""

    def __init__(
        self,
        is_full: bool = False,
        source: Source = lambda _: None,
        has_priors_first: bool = False,
        long_formulas: set[object] | None = None,
    ) -> None:
        self._long_formulas = set() if long_formulas is None else long_formulas
        self.is_full, self._source, self._has_priors_first = is_full, source, has_priors_first
        self._seen: set[Argument | Statement] = set()
        self._values = Values[Argument]()
        self._namings: Sequence[Statement] = ()
        self._in_letters: set[Statement] = set()
        self._patterns: list[object] = []  # of the chains so far

    def from_the_ground(self, items: Iterable[Checked]) -> Iterator[Piece]:
        listed = list(with_priors_first(items) if self._has_priors_first else items)
        is_later_case, sources = False, list[Text]()
        for at, item in enumerate(listed):
            match item:
                case Argument(Line() as value) if self._is_new(item) and (source := self._source(value.claim)):
                    if any(isinstance(later, Line) and later.rule == "substitute" for later in listed[at:]):
                        sources.append(source)
                    else:
                        yield from self._line(value._replace(reason=source))
                case Argument(None) if all(map(self._is_quoted, item.items)):
                    continue
                case Argument() if self._is_new(item):
                    yield from self._argument(item, item.items)
                case Line("substitute") if sources:
                    source = sources[0] if len(set(map(str, sources))) == 1 else Text("from earlier tasks")
                    yield from self._line(item._replace(reason=together([item.reason, source])))
                    sources = []
                case Line():
                    yield from self._line(item)
                case Block("let"):
                    yield from self._with_letters(item)
                case Block():
                    yield _opening(item, is_later_case)
                    yield from self.from_the_ground(item.items)
                    is_later_case = is_later_case or item.kind == "case"
                case Legend(letters):
                    yield Table([Text("letter"), Text("probability")], [(each, each.meaning) for each in letters])
                case Text():
                    yield item

    def _with_letters(self, block: Block) -> Iterator[Piece]:
        """Letters keep their meanings until others are brought in, and so does what was shown of them."""
        if block.suppositions != self._namings:
            self._namings, self._in_letters = block.suppositions, set()
            yield _opening(block, False)
        earlier = set(self._in_letters)
        for piece in self.from_the_ground(block.items):
            if not isinstance(piece, Shown) or piece.line.claim not in earlier:
                self._in_letters.update([piece.line.claim] if isinstance(piece, Shown) else [])
                yield piece

    def _line(self, line: Line) -> Iterator[Piece]:
        if self.is_full:
            yield from self.from_the_ground(line.substeps)
        elif line.rule == "comparison":  # the verdict says it
            return
        if line.is_supposed or line.claim not in self._seen:
            if not line.is_supposed:
                self._seen.add(line.claim)
            yield Shown(line)

    def _is_quoted(self, item: Checked) -> bool:
        return isinstance(item, Argument) and bool(item.conclusion and self._source(item.conclusion.claim))

    def _is_new(self, argument: Argument) -> bool:
        value = argument.conclusion
        return argument not in self._seen and (value is None or not self._values.notes(value.claim))

    def leave_out(self, argument: Argument) -> None:
        """The reader has its value, and needs no working for it."""
        self._seen.add(argument)
        if argument.conclusion and not argument.conclusion.is_supposed:
            self._values.add(argument.conclusion.claim, argument)

    def _argument(self, argument: Argument, items: Sequence[Checked]) -> Iterator[Piece]:
        """A chain in the pattern of an earlier one starts with its numbers. A long formula stands once on a page."""
        pattern, lines = None if self.is_full else _pattern(argument), own_lines(argument)
        pieces = list(self.from_the_ground(items))
        own = [at for at, piece in enumerate(pieces) if isinstance(piece, Shown) and _is_about(piece, lines)]
        is_long = bool(pattern) and len(probabilities(lines[0].claim)) > MOST_IN_A_FORMULA
        is_short = bool(pattern) and len(probabilities(lines[0].claim)) <= IN_A_SHORT_FORMULA
        earlier = self._patterns[-1:] if is_short else self._patterns
        if pattern and own[1:] and (pattern in earlier or (is_long and pattern in self._long_formulas)):
            formula, numbers = (cast(Shown, pieces[at]).line for at in own[:2])
            is_next = self._patterns[-1:] == [pattern]
            first = Text("likewise") if is_next else foremost(formula.reason)
            is_all_said = is_next and numbers.reason is lines[1].reason
            reason = first if is_all_said else together([numbers.reason], main=first)
            pieces[own[0] : own[1] + 1] = [Shown(numbers._replace(reason=reason))]
        self._patterns.append(pattern)
        if is_long:
            self._long_formulas.add(pattern)
        self.leave_out(argument)
        return iter(pieces)

    def of_a_value(self, argument: Argument, may_quote: bool = True) -> list[Piece]:
        """Its last line is the answer."""
        answer = cast(Line, argument.conclusion)
        if may_quote and len(argument.items) > 1 and (source := self._source(answer.claim)):
            return [Shown(answer._replace(reason=source), is_answer=True)]
        self._seen.discard(answer.claim)
        pieces = list(self._argument(argument, argument.items))
        if pieces and isinstance(last := pieces[-1], Shown) and last.line.number == answer.number:
            return [*pieces[:-1], last._replace(is_answer=True)]
        return [*pieces, Shown(answer, is_answer=True)]

    def of_a_claim(self, argument: Argument) -> list[Piece]:
        pieces = list(self.from_the_ground(argument.items))
        self.leave_out(argument)
        return [*pieces, *self.from_the_ground(filter(None, [argument.conclusion]))]


def _pattern(argument: Argument) -> object:
    """What parallel cases have in common: one rule, about the same variables."""
    match own_lines(argument):
        case [Line("difference" | "additivity"), *_]:
            return None
        case [Line(rule, Relation("=", Prob(event, given), formula)), Line("substitute"), *_] if probabilities(formula):
            if rule in ("addition", "complement") and isinstance(event, Or):
                return rule, len(event.parts), len(formula.parts)
            return rule, frozenset(variables(event)), frozenset(variables(given))
    return None


def _is_about(piece: Shown, lines: Sequence[Line]) -> bool:
    return any(piece.line.number == line.number for line in lines)


def _opening(block: Block, is_later_case: bool) -> Text:
    claims = block.suppositions
    if block.kind == "let":
        return _naming([cast(Relation, claim).mirrored for claim in claims])
    if block.kind == "at":
        return Text("For {case}:", case=Joined(claims))
    if block.kind != "case":
        return Text("Suppose that {claim}.", claim=Joined(claims))
    if is_later_case:
        return Text("From here on let {case}.", case=Joined(claims))
    return Text("First let {case}.", case=Joined(claims))


def _naming(definitions: Sequence[Relation]) -> Text:
    """Not a `Joined`, as Chinese has commas between clauses where it has 、 and 和 between things."""
    first, *others = definitions
    if not others:
        return Text("Let {definitions}.", definitions=first)
    earlier: Relation | Text = first
    for definition in others[:-1]:
        earlier = Text("{first}, {second}", first=earlier, second=definition)
    return Text("Let {definitions} and {last}.", definitions=earlier, last=others[-1])


def own_lines(argument: Argument) -> list[Line]:
    return [item for item in argument.items if isinstance(item, Line)]


def first_possible(arguments: Sequence[Argument]) -> Argument:
    """Of parallel cases, one whose working is worth showing."""
    values = (cast(Relation, cast(Line, each.conclusion).claim).right for each in arguments)
    return next((each for each, value in zip(arguments, values, strict=True) if value is not ZERO), arguments[0])


def every_value(working: Working, arguments: Sequence[Argument], has_table_of_bayes: bool) -> Iterator[Piece]:
    """Where a table shows how each value comes about, or they are many, one is worked."""
    is_one_enough = not working.is_full and (has_table_of_bayes or len(arguments) > MOST_WORKED)
    if is_one_enough:
        # No table shows how a prior or a likelihood was solved for, so a case that needs that is the one.
        first, longest = first_possible(arguments), max(arguments[:MOST_WORKED], key=_length)
        arguments = [longest if has_table_of_bayes and _length(longest) > _length(first) + FEW_LINES else first]
    for argument in arguments:
        yield from working.of_a_value(argument)


def _length(argument: Argument) -> int:
    stack, seen, lines = list(argument.items), set[Argument](), 0
    while stack:
        match item := stack.pop():
            case Argument() if item not in seen:
                seen.add(item)
                stack += item.items
            case Block():
                stack += item.items
            case Line():
                lines += 1
    return lines


def says_no_more(line: Line) -> bool:
    """Whether it only ends the working, with no reason of its own."""
    return line.reason is None or line.reason.template == Text("hence").template
