"""The working for a claim, and the sentence that settles it."""

from collections.abc import Iterator, Sequence

from ..evaluator.separation import graph_implies
from ..language import Joined, Text
from ..terms.arithmetic import Relation, Statement
from ..terms.statements import Graph, Independence
from ..verdict.outcome import Outcome
from ..verdict.working import Line
from .items import Piece, Shown
from .paths import blocked_paths
from .statements import dependence_in_words, independence_in_words
from .working import Working, says_no_more

MOST_WORKED = 4  # equations of an independence that are worked in print
MOST_LINES = 20  # for those equations


def claim_working(working: Working, outcome: Outcome, statements: Sequence[Statement]) -> list[Piece]:
    pieces: list[Piece] = []
    for piece in _every_claim(working, outcome, statements):
        match piece:
            case Shown(Line("d-separation", Independence() as claim)):
                graphs = (graph.parents for graph in outcome.facts.stated if isinstance(graph, Graph))
                if parents := next((graph for graph in graphs if graph_implies(graph, claim)), None):
                    pieces += blocked_paths(parents, claim)
        if working.is_full or not (isinstance(piece, Shown) and isinstance(piece.line.claim, Independence)):
            pieces.append(piece)
    match pieces:
        case [_, *_, Shown(last)] if not working.is_full and _only_restates(last, statements):
            pieces.pop()  # the verdict says it
    return pieces if outcome.arguments else [Text("There is nothing to show: one of these can go only one way.")]


def _only_restates(line: Line, statements: Sequence[Statement]) -> bool:
    return says_no_more(line) and line.rule != "arithmetic" and [line.claim] == list(statements)


def _every_claim(working: Working, outcome: Outcome, statements: Sequence[Statement]) -> Iterator[Piece]:
    equations, lines = 0, 0
    for argument in outcome.arguments:
        pieces = working.of_a_claim(argument)
        if working.is_full or (argument.conclusion and argument.conclusion.claim in statements):
            yield from pieces
        elif pieces and equations < MOST_WORKED and lines < MOST_LINES:
            equations, lines = equations + 1, lines + len(pieces)
            yield from pieces
        elif pieces:
            yield Text("The other equations follow in the same way.")
            return


def comparisons(outcome: Outcome) -> list[Line]:
    """The equations whose two sides were worked out in print, if the claim was settled in that way."""
    ends = [(each.conclusion, len(each.items)) for each in outcome.arguments if each.conclusion]
    is_compared = all(line.rule == "comparison" for line, _ in ends)
    return [line for line, size in ends if size > 1 and is_compared]


def by_comparison(outcome: Outcome, statements: Sequence[Statement], compared: Sequence[Line]) -> Text:
    """The last substep of a comparison is the relation between the two values."""
    last = compared[-1]
    values = last.substeps[-1].claim if isinstance(last.substeps[-1], Line) else last.claim
    independence = next((each for each in statements if isinstance(each, Independence)), None)
    if outcome.status == "refuted":
        so = dependence_in_words(independence) if independence is not None else last.claim
        return Text("Refuted: {reason}, so {claim}.", reason=values, claim=so)
    claim = _in_words(statements)
    if independence is not None and len(compared) > 1:
        return Text("Proved: the two sides are equal each time, so {claim}.", claim=claim)
    if independence is not None:
        return Text("Proved: {reason}, so {claim}.", reason=last.claim, claim=claim)
    if len(compared) > 1 or (isinstance(values, Relation) and values.sign == "="):
        return Text("Proved: {claim}.", claim=claim)
    return Text("Proved: {reason}, so {claim}.", reason=values, claim=claim)


def _in_words(statements: Sequence[Statement]) -> Joined:
    return Joined(independence_in_words(each) if isinstance(each, Independence) else each for each in statements)


def when_proved(outcome: Outcome, statements: Sequence[Statement]) -> Text:
    claim = _in_words(statements)
    if outcome.model:
        return Text("So {claim}.", claim=claim)
    if compared := comparisons(outcome):
        return by_comparison(outcome, statements, compared)
    last = outcome.arguments[-1].conclusion if outcome.arguments else None
    if last and last.reason and isinstance(last.claim, Independence):
        return Text("Proved: {claim} ({reason}).", claim=claim, reason=last.reason)
    is_said = last is not None and isinstance(last.claim, Relation) and [last.claim] == list(statements)
    if is_said and last and last.rule != "comparison" and not _only_restates(last, statements):
        return Text("Proved.")
    return Text("Proved: {claim}.", claim=claim)
