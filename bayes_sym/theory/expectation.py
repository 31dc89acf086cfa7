"""The mean is defined as Σ value × probability. Linearity, total expectation and the product rule follow from that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from ..kernel import axioms
from ..kernel.diagram import FALSE, diagram
from ..kernel.expectation import Member, members_of, valued_cases
from ..kernel.polynomial import normal
from ..kernel.theorem import (
    IS_ZERO,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    exchange,
    named,
    reciprocal,
    rewrite,
    sum_both_sides,
    symmetric,
)
from ..language import Text
from ..terms.arithmetic import ONE, ZERO, Div, Mul, Quantity, equation, total
from ..terms.events import OMEGA, Conditionable, Count, Each, Event, Random
from ..terms.means import At, Mean, Values
from ..terms.quantities import Prob, Sum, is_random
from ..terms.random_numbers import is_listed, unaliased
from ..terms.statements import gaps
from .addition import additivity, within_null
from .independence import drop_condition, independent_pair
from .tools.algebra import Weighted, restate
from .tools.chain import Arguments, Chain, Context, Split, theorem
from .tools.guards import Guards, joint_form, positive
from .tools.outcomes import OUTCOME, Factors, all_outcomes, by_outcomes, expanded, product_of, weighted_total
from .tools.venn import both
from .total_probability import cases_within, total_probability

DEFINITION = Text("definition of the mean")


def _listed(mean: Mean, context: Context) -> Iterator[Arguments]:
    if is_random(mean.number) and (over := cases_for(mean.number, mean.given)):
        yield {"over": over}


def cases_for(number: Quantity, given: Event) -> list[Member]:
    """What to sum over: the values of what the number is built from, or its own if it has a name or may divide by 0."""
    is_whole = unaliased(number) is not number or any(diagram(own) is not FALSE for own in gaps(Mean(number, given)))
    over: list[Member] = [number] if is_whole and is_listed(number) else members_of(number)
    return over if all(isinstance(member, Event) or is_listed(member) for member in over) else []


@theorem("expectation", DEFINITION, Text("the mean of a number whose values are listed"), _listed, Mean)
def expectation(mean: Mean, context: Context, over: Sequence[Member]) -> Chain:
    """E(X) = x1 P(X = x1) + … + xn P(X = xn)."""
    return Chain(mean, context).then("expectation", axioms.expectation(mean, over), DEFINITION)


def as_a_probability(mean: Mean, indicators: Sequence[Count], context: Context) -> Theorem:
    """E(count(A) count(B)) = P(A and B). The definition has no such term where the condition rules it out."""
    prob = Prob(both(*(each.events[0] for each in indicators)), mean.given)
    defined = axioms.expectation(mean, list(dict.fromkeys(indicators)))
    if diagram(prob.joint.event) is FALSE:
        return combine(equation(mean, prob), [(1, defined), (-1, additivity(prob, context, parts=[]))])
    return restate(equation(mean, prob), defined)


def _combination(mean: Mean, context: Context, *, keeps_names: bool = True) -> Iterator[Arguments]:
    for number in dict.fromkeys([mean.number, unaliased(mean.number)]):
        terms = expanded(number, keeps_names)
        if len(terms) != 1 or any(not own or weight.constant != 1 for own, weight in terms.items()):
            yield {"number": number, "keeps_names": keeps_names}
            return


@theorem("linearity", Text("linearity"), Text("the mean of a sum, or of a multiple"), _combination, Mean)
def linearity(mean: Mean, context: Context, number: Quantity, keeps_names: bool = True) -> Chain:
    """E(aX + bY + c) = a E(X) + b E(Y) + c, as a sum over the outcomes can be taken term by term."""
    terms, chance = expanded(number, keeps_names), Prob(OUTCOME, mean.given)
    means = {own: Mean(product_of(own), mean.given) if own else ONE for own in terms}
    sums = {
        own: symmetric(axioms.expectation(part, [OUTCOME])) for own, part in means.items() if isinstance(part, Mean)
    }
    defined = {own: sums.get(own) or all_outcomes(mean.given, context.guards) for own in terms}
    chain = Chain(mean, context).then("expectation", axioms.expectation(mean, [OUTCOME]), DEFINITION)
    apart = weighted_total((terms[own], each.left if own else Sum(OUTCOME, chance)) for own, each in defined.items())
    chain.rearranged("algebra", apart, Text("term by term"))
    formula = weighted_total((weight, means[own]) for own, weight in terms.items())
    back = combine(equation(apart, formula), [(weight, defined[own]) for own, weight in terms.items()])
    return chain.then("expectation", back, DEFINITION)


def of_parts(mean: Mean, context: Context) -> Theorem | None:
    """E(count(A, B)) = E(count(A) + count(B)), and the like for a sum of draws and for `if`."""
    number = unaliased(mean.number)
    if not isinstance(number, Random) or number.in_parts is None:
        return None
    apart = axioms.of_parts(mean)
    goal = equation(mean, Mean(number.in_parts, mean.given))
    return apart if apart.claim is goal else by_outcomes(goal, mean.given, context.guards, [(1, apart)])


def _times(value: Quantity, equal: Theorem) -> Theorem:
    """Both sides of an equation, multiplied by the value."""
    return combine(equation(Mul(value, equal.left), Mul(value, equal.right)), [(value, equal)])


def _cases(mean: Mean, context: Context, over: Conditionable | None = None) -> Iterator[Arguments]:
    return cases_within(mean.given, mean, context, over)


@theorem("total-expectation", Text("total expectation"), Text("a mean, and something to sum over"), _cases, Mean)
def total_expectation(
    mean: Mean, context: Context, cases: Sequence[Event] | Each, null: Mapping[Event, Theorem] | None = None
) -> Chain:
    """E(X) = E(X | A1) P(A1) + … + E(X | An) P(An). A case that `null` shows to have probability 0 is left out."""
    value, chance = At(mean.number, OUTCOME), Prob(OUTCOME, mean.given)
    split = total_probability(chance, context, cases=cases, null=null)
    chain = Chain(mean, context).then("expectation", axioms.expectation(mean, [OUTCOME]), DEFINITION)
    chain.then("total-probability", sum_both_sides(_times(value, split), OUTCOME), total_probability.title)

    def of_case(case: Event) -> Theorem:
        weight, defined = (
            Prob(case, mean.given),
            axioms.expectation(Mean(mean.number, both(mean.given, case)), [OUTCOME]),
        )
        return combine(equation(Mul(defined.right, weight), Mul(defined.left, weight)), [(-normal(weight), defined)])

    swapped: Weighted = []
    if isinstance(cases, Each):
        back = sum_both_sides(of_case(cases), cases)
        swapped.append((1, exchange(OUTCOME, cases, Mul(value, cast(Sum, split.right).body))))
    else:
        parts = [of_case(case) for case in cases if case not in (null or ())]
        back = rewrite(total(part.left for part in parts), parts)
    chain.then("sum", combine(equation(chain.current, back.left), swapped), Text("summing in the other order"))
    return chain.then("expectation", back, DEFINITION)


def values_of(first: Quantity, second: Quantity) -> tuple[Each, Each]:
    """The events X = x_i and Y = y_j."""
    return Each("i", Values("x", "m", first)), Each("j", Values("y", "n", second))


def independent_factors(factors: Factors, given: Event, context: Context) -> Split | None:
    """A fact by which one of the factors is independent of the others."""
    if context.split is None or len(set(factors)) < 2:
        return None
    for factor in dict.fromkeys(factors):
        own, others = (tuple(each for each in factors if (each is factor) is side) for side in (True, False))
        if split := context.split(*values_of(product_of(own), product_of(others)), given):
            return split
    return None


def _product(mean: Mean, context: Context) -> Iterator[Arguments]:
    match list(expanded(unaliased(mean.number)).items()):
        case [(factors, weight)] if weight.constant == 1 and (
            split := independent_factors(factors, mean.given, context)
        ):
            yield {"split": split}


@theorem(
    "independent-means", Text("independence"), Text("the mean of a product of independent variables"), _product, Mean
)
def independent_means(mean: Mean, context: Context, split: Split) -> Chain:
    """E(XY) = E(X) E(Y), as each P(X = x_i and Y = y_j) is a product, and so then is the double sum."""
    _, first, second, given, _ = split
    assert isinstance(first, Each) and isinstance(first.over, Values)
    assert isinstance(second, Each) and isinstance(second.over, Values)
    x, y, pair = first.over.number, second.over.number, independent_pair(split, context.guards)
    values, whole = Mul(At(x, first), At(y, second)), axioms.expectation(Mean(Mul(x, y), given), [first, second])
    each_term = _times(values, pair)
    left, right = axioms.expectation(Mean(x, given), [first]), axioms.expectation(Mean(y, given), [second])
    weighted: Weighted = [
        (1, whole),
        (1, sum_both_sides(sum_both_sides(each_term, second), first)),
        (-normal(right.right), left),
        (-normal(left.left), right),
    ]
    found = combine(equation(whole.left, Mul(left.left, right.left)), weighted)
    if mean is not found.left:
        found = by_outcomes(equation(mean, found.right), given, context.guards, [(1, found)])
    return Chain(mean, context).then("independent-means", found, Text("independence"))


def _idle_condition(mean: Mean, context: Context) -> Iterator[Arguments]:
    may_drop = mean.given is not OMEGA and is_random(mean.number)
    if may_drop and context.split and (split := context.split(values_of(mean.number, ONE)[0], mean.given, OMEGA)):
        yield {"split": split}


@theorem(
    "independence", Text("independence"), Text("a mean whose condition is independent of it"), _idle_condition, Mean
)
def without_its_condition(mean: Mean, context: Context, split: Split) -> Chain:
    """E(X | C) = E(X), as each P(X = x_i | C) is P(X = x_i)."""
    each = cast(Each, split.first)
    value, dropped = At(mean.number, each), drop_condition(Prob(each, mean.given), split, context.guards)
    each_term = _times(value, dropped)
    given, plain = (axioms.expectation(own, [each]) for own in (mean, Mean(mean.number)))
    found = combine(equation(mean, plain.left), [(1, given), (1, sum_both_sides(each_term, each)), (-1, plain)])
    return Chain(mean, context).then("independence", found, Text("independence"))


def times_its_condition(measure: Prob | Mean) -> Theorem:
    """E(X | C) P(C) = Σ x P(X = x and C), and P(A | C) P(C) = P(A and C). These hold even if C is impossible."""
    given, whole = measure.given, Prob(measure.given)
    table, pairs = None, list[tuple[Quantity, Prob]]([(ONE, measure)] if isinstance(measure, Prob) else [])
    if isinstance(measure, Mean):
        table = axioms.expectation(measure, over := cases_for(measure.number, measure.given))
        pairs = [(value, Prob(case, given)) for value, case in valued_cases(measure, over)]
    joints = total(
        Mul(value, prob.joint if gaps(prob) else Prob(both(*prob.parts))) if table else prob.joint
        for value, prob in pairs
    )
    goal = equation(Mul(measure, whole), joints)
    vanishes = Signed(normal(whole), IS_ZERO)
    condition = positive(given, assume(vanishes.negation))
    weighted: Weighted = [(-normal(value), joint_form(prob, condition)) for value, prob in pairs]
    denial = assume(Signed(normal(goal.left) - normal(goal.right), IS_ZERO).negation)
    if_possible = combine(goal, [*weighted, *([(whole, table)] if table else [])])
    null = by_contradiction(equation(whole, ZERO), conjoin(denial, if_possible))
    zeros: Weighted = [(-normal(value), within_null(prob.joint, null, Guards())) for value, prob in pairs]
    return named("expectation", by_contradiction(goal, conjoin(denial, combine(goal, [(measure, null), *zeros]))))


def over_its_condition(mean: Mean, guards: Guards) -> Theorem:
    """E(X | C) = Σ x P(X = x and C) / P(C)."""
    joint, whole = times_its_condition(mean), Prob(mean.given)
    goal = equation(mean, Div(joint.right, whole))
    return combine(goal, [(Div(ONE, whole), joint), (-normal(mean), reciprocal(whole, guards.possible(mean.given)))])
