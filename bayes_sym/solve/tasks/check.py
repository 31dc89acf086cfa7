"""`check:` goes down the chain. A condition that a line brings in is assumed from there on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ...evaluator.distribution import Distribution, Undefined
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem
from ...terms.arithmetic import Parameter, Quantity, Relation
from ...terms.base import subterms
from ...terms.quantities import Measure, Sum
from ...terms.statements import conditions
from ...theory.tools.guards import NotShown
from ...verdict.chains import moves_of
from ...verdict.evidence import Evidence, NotFound, Proof, Steps
from ...verdict.rounding import Transition, conclusion, fails_in, is_inexact_inequality, readings, within_rounding
from ...verdict.tasks import Check
from ..claims import proof_of, prove_or_refute
from ..constants import constant_value
from ..search import Search
from ..witnesses.points import EFFORTS
from .impossible import null_condition
from .misquoted import as_meant
from .query import Query


class Followed(NamedTuple):
    theorems: list[Theorem]
    is_rounded: bool = False


def step_by_step(query: Query[Check]) -> Evidence | None:
    question = query.question
    search = Search(query.index, unknowns(question.terms), conditions(question.start))
    if search.witness is None:
        return None
    moves, passed, misquoted = moves_of(question), list[Followed](), dict[int, Quantity]()

    def evidence(fault: Distribution | Theorem | None = None) -> Steps:
        proofs = [each.theorems for each in passed]
        guards = search.rewriter.for_lines(theorem for theorems in proofs for theorem in theorems)
        return Steps(proofs, search.example, guards, fault, misquoted)

    for at, move in enumerate(moves):
        wider = _with_conditions(search, move.after)
        if wider.witness is None:
            proof = null_condition(wider)
            return evidence(proof.theorem) if proof else NotFound("step", at)
        search = wider
        if (meant := as_meant(search, move)) is not None:
            moves[at], misquoted[at] = move._replace(slack=Fraction(0)), meant
        found = _in_any_reading(search, moves[: at + 1], has_rounded=any(each.is_rounded for each in passed))
        if not isinstance(found, Followed):
            return evidence(found) if found else NotFound("step", at)
        passed.append(found)
    if end := conclusion(moves, search.example):
        if not isinstance(found := follows(search, end), Followed):
            passed.pop()
            return evidence(found) if found else NotFound("step", len(moves) - 1)
        passed.append(found)
    return evidence()


def _with_conditions(search: Search, line: Quantity) -> Search:
    """The search, also assuming what the line needs and the facts do not show. It stops at one that cannot hold."""
    for condition in conditions(line):
        if search.witness and condition not in search.conditions and not _is_shown(search, condition):
            search = Search(search.index, search.terms, [*search.conditions, condition])
    return search


def _is_shown(search: Search, condition: Relation) -> bool:
    with suppress(NotShown):
        return bool(search.rewriter.show(condition))
    if proof := proof_of(search, condition, EFFORTS[:-1]):
        search.rewriter.learn(proof.theorem)
    return proof is not None


def _in_any_reading(search: Search, moves: Sequence[Transition], has_rounded: bool) -> Followed | Distribution | None:
    move, *others = readings(moves)
    found = follows(search, move)
    for other in others if has_rounded and not isinstance(found, Followed) else ():
        if not isinstance(again := follows(search, other), Distribution):
            return again
    return found


def unknowns(lines: Iterable[Quantity]) -> list[Quantity]:
    """What the lines do arithmetic on, each once."""
    parts = (part for line in lines for part in subterms(line, stop=(Measure, Sum)))
    return [part for part in dict.fromkeys(parts) if isinstance(part, Measure | Sum | Parameter)]


def follows(search: Search, move: Transition, efforts: range = EFFORTS) -> Followed | Distribution | None:
    """The step's proof, or a distribution in which it fails."""
    if is_inexact_inequality(move):
        return None
    exact = prove_or_refute(search, move.exactly, efforts)
    if isinstance(exact, Proof):
        return Followed([exact.theorem])
    if not move.may_be_rounded:
        return exact
    with suppress(Undefined, Refusal):
        if exact is not None and fails_in(move, exact):
            return exact
        fixed = [constant_value(search, unknown, efforts) for unknown in unknowns([move.after])]
        theorems = [proof.theorem for proof in fixed if isinstance(proof, Proof)]
        if len(theorems) < len(fixed):
            return next((other for other in fixed if isinstance(other, Distribution) and fails_in(move, other)), None)
        for bound in within_rounding(move, theorems):
            if not isinstance(found := prove_or_refute(search, bound, efforts), Proof):
                return found
            theorems.append(found.theorem)
        return Followed(theorems, is_rounded=True)
    return None
