"""Facts that no whole number satisfies."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import floor, log
from typing import Any, cast

import sympy

from ...evaluator.reals import expression_of
from ...kernel.induction import instantiate, next_whole, power_order
from ...kernel.polynomial import normal
from ...kernel.theorem import Signed, Theorem, assume, by_contradiction, combine, signed
from ...language import Text
from ...terms.arithmetic import Num, Parameter, Relation, Statement
from ...terms.base import find
from ...terms.draws import Urn, source_of
from ...terms.events import variables
from ...terms.functions import Power
from ...terms.quantities import Measure, measures, parameters
from ...terms.steps import Whole
from ...theory.tools.algebra import absurd, contradict
from ...verdict.evidence import Contradiction, Evidence, Proof
from ...verdict.facts import Facts
from ..carrying import Carried
from ..claims import proof_of
from ..constants import constant_value
from ..facts.index import FactIndex, index_of, with_replaced
from ..proofs import concluded
from ..search import Search
from ..witnesses.points import EFFORTS
from .lemmas import in_parameters
from .query import Query


def with_no_whole_value(query: Query[Any]) -> Evidence | None:
    """An urn has no distribution where its counts are not whole, so what is said of it goes in as equations."""
    facts = query.facts
    if not facts.wholes or query.search.witness:
        return None
    if query.index.has_powers:
        return _between_powers(facts)
    urns = [own for own in facts.stated if isinstance(own, Urn) and parameters(own)]
    drawn = {urn.source for urn in urns}
    heavy = [own for own in facts.stated if measures(own) and drawn.issuperset(map(source_of, variables(own)))]
    return in_parameters(
        facts, heavy, [*urns, *map(Whole, facts.wholes)], partial(_between_whole_numbers, facts.wholes)
    )


def _between_whole_numbers(letters: Sequence[Parameter], index: FactIndex) -> Contradiction | None:
    for letter in letters:
        search = Search(index, [letter])
        if not (search.witness and isinstance(value := constant_value(search, letter, EFFORTS[:2]), Proof)):
            continue
        below = int(sympy.floor(expression_of(search.example.value(letter))))
        ends = [Relation(">", value.value, Num(below)), Relation("<", value.value, Num(below + 1))]
        if len(shown := list(filter(None, (proof_of(Search(index.only([]), []), end) for end in ends)))) == 2:
            low, high = (
                combine(Relation(end.sign, letter, end.right), [(1, own.theorem), (1, value.theorem)])
                for end, own in zip(ends, shown, strict=True)
            )
            proof = _not_whole(concluded(value), low, high)
            return Contradiction(proof, None, search.rewriter.for_lines([proof]))
    return None


def _between_powers(facts: Facts) -> Contradiction | None:
    """0.9^n = 0.5. The power is found as an unknown of its own, and lies between two whole powers."""
    power = next(own for statement in facts.stated for own in find(statement, Power, stop=Measure))
    base, letter, unknown = normal(power.base).constant or 0, power.exponent, Parameter("\0")
    search = Search(index_of(with_replaced(facts, {power: unknown})), [unknown])
    if base <= 0 or base == 1 or letter not in facts.wholes or not search.witness:
        return None
    found = constant_value(search, unknown, EFFORTS[:2])
    if not (isinstance(found, Proof) and (value := normal(found.value).constant) and value > 0):
        return None
    back = Carried(lambda theorem: _with_power(theorem, unknown, power), facts, {unknown: power})
    known, guards = back.of(concluded(found)), back.of(search.rewriter.for_lines([found]))
    below, ends = floor(log(value) / log(base)), []
    for end in (Relation(">", letter, Num(below)), Relation("<", letter, Num(below + 1))):
        order = power_order(Power(power.base, letter - end.right), assume(signed(end).negation))
        if (falsehood := absurd(_with_value(order, known.theorem))) is None:
            return None
        ends.append(by_contradiction(end, falsehood))
    return Contradiction(_not_whole(known, *ends), None, guards)


def _with_power(theorem: Theorem, unknown: Parameter, power: Power) -> Theorem:
    """Only what can be printed takes the power. A guard on the unknown is of no use for it."""
    return instantiate(theorem, unknown, power) if isinstance(theorem.claim, Statement) else theorem


def _with_value(order: Theorem, value: Theorem) -> Theorem:
    """A theorem on one power, with the number that it is put in."""
    monomial = next(own for own in order.poly.terms if own)
    weight = Fraction(order.poly.terms[monomial], value.poly.terms[monomial])
    return combine(Signed(order.poly - value.poly * weight, order.signs), [(1, order), (-weight, value)])


def _not_whole(value: Proof, low: Theorem, high: Theorem) -> Proof:
    letter, below = low.left, cast(Num, low.right).top
    falsehood = contradict(next_whole(letter, below, assume(Whole(letter)), low), high)
    return Proof(
        falsehood,
        [value, Text("So {low} and {high}, but {letter} is a whole number.", low=low, high=high, letter=letter)],
    )
