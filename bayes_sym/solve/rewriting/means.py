"""The moves for a mean or a variance, in the order that a teacher would think of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import prod

from ...kernel import axioms
from ...kernel.diagram import FALSE, diagram, outcomes
from ...kernel.expectation import Member, valued_cases
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, assume, combine, joined, reciprocal, rewrite, square_root
from ...language import Text
from ...terms.arithmetic import ONE, ZERO, Alias, Div, Mul, Pow, Quantity, Relation, equation, product, total
from ...terms.arithmetic import number as numeral
from ...terms.base import find, replace
from ...terms.draws import Statistic, UpTo
from ...terms.events import OMEGA, Count, Event, Random, Value, conjunction, conjuncts, variables
from ...terms.means import Covariance, Deviation, Mean, Moment, Variance
from ...terms.quantities import Measure, Prob, is_random, measures
from ...terms.random_numbers import Choice, is_listed, unaliased
from ...terms.statements import Provided
from ...terms.waiting import is_open_ended
from ...theory.expectation import (
    DEFINITION,
    cases_for,
    independent_means,
    linearity,
    over_its_condition,
    without_its_condition,
)
from ...theory.tools.algebra import Weighted, divide_out, restate
from ...theory.tools.chain import Rule
from ...theory.tools.outcomes import by_outcomes, expanded, product_of, random_parts
from ...theory.tools.venn import tiles
from ...theory.variance import formula_for, independence_of_numbers, uncorrelated, variance, variance_of_sum
from ...verdict.tasks import Ask
from ..facts.index import key_of
from ..facts.means import binomials, given_moments, unlisted
from ..proofs import value_of
from ..sizes import MOST_LISTED
from .rewriter import Move, Rewriter, move_of
from .splitting import Cases, by_total, cases_of, splits_of
from .substitution import fact_reason
from .sums_of_parts import (
    MOST_TERMS,
    as_for_the_first_draw,
    independent_parts,
    of_a_count,
    of_dependent_draws,
    of_independent_parts,
    of_indicators,
    of_one_indicator,
)

MOST_WORKED = 24  # probabilities of a table that each need working
MOST_GIVEN = 60  # terms of a sum whose probabilities are all given
MOST_SPREAD = 6  # terms of a sum whose variance is taken apart
MOST_SPLITS = 3


def moves_for_moment(solver: Rewriter, moment: Moment) -> Iterator[Move]:
    for moves in ORDER[type(moment)] if diagram(moment.condition) is not FALSE else ():
        yield from moves(solver, moment)


def by_its_method(solver: Rewriter, moment: Moment, question: Ask) -> Iterator[Move]:
    match moment, question.method:
        case Mean() as mean, "definition":
            yield from _by_table(solver, mean)
        case Mean() as mean, "linearity":
            yield from by_linearity(solver, mean)
        case Mean() as mean, "total-expectation" if not is_open_ended(mean.number):
            splits = [cases_of(*question.over)] if question.over else splits_for_mean(solver, mean)
            yield from (by_total(solver, mean, cases) for cases in splits)
        case Variance() | Covariance() as spread, "definition":
            yield move_of("definition", partial(combine, equation(spread, spread.meaning)), Text("definition"))
        case Variance() | Covariance() as spread, "linearity":
            yield from _of_a_sum(solver, spread)


def _by_rule(rule: Rule, solver: Rewriter, moment: Moment, **options: bool) -> Iterator[Move]:
    for arguments in rule.ways(moment, solver.context, **options):

        def make(arguments: dict = arguments) -> tuple[Theorem, Text]:
            chain = rule.proof(moment, solver.context, **arguments)
            return chain.theorem, (chain.steps[0].reason if len(chain.steps) == 1 else None) or rule.title

        yield Move(rule.name, [], make)


def stated_moment(solver: Rewriter, moment: Moment) -> Theorem:
    """What a fact says it is. One that makes no condition possible is first divided by its condition."""
    given = given_moments(solver.index.facts)[normal(moment)]
    goal, fact = equation(moment, given.value), assume(given.statement)
    if isinstance(given.statement, Provided):
        return divide_out(goal, solver.possible(moment.condition), fact)
    return restate(goal, fact)


def _from_a_fact(solver: Rewriter, moment: Moment) -> Iterator[Move]:
    if given := given_moments(solver.index.facts).get(normal(moment)):
        yield move_of("substitute", partial(stated_moment, solver, moment), fact_reason(given.fact))


def _from_a_ratio(solver: Rewriter, moment: Moment) -> Iterator[Move]:
    """As a covariance follows from the correlation."""
    for fact in solver.index.facts.stated:
        match fact:
            case Relation("=", Div(top, bottom), value) if normal(top) == normal(moment) and not measures(value):

                def make(fact: Relation = fact, bottom: Quantity = bottom) -> Theorem:
                    inverse = reciprocal(bottom, solver.nonzero(bottom))
                    goal = equation(moment, Mul(fact.right, bottom))
                    return combine(goal, [(bottom, assume(fact)), (-normal(moment), inverse)])

                yield move_of("algebra", make, Text("{source}, multiplied out", source=fact))


# Tables


def _size(over: Sequence[Member]) -> int:
    return prod(2 if isinstance(member, Event) else len(outcomes(member)) for member in over)


def _chances(mean: Mean, over: Sequence[Member]) -> list[Prob]:
    return [Prob(case, mean.given) for _, case in valued_cases(mean, over)]


def _is_at_hand(solver: Rewriter, prob: Prob) -> bool:
    return key_of(prob) in solver.index.by_key or normal(prob) in solver.shown or key_of(prob) in solver.solved


def _tables_for(mean: Mean) -> Iterator[Sequence[Member]]:
    """The values of a named number come before those of what it is built from."""
    factors = {factor for own in expanded(mean.number) for factor in own}
    named: list[list[Member]] = [list(factors)] if len(factors) == 1 and all(map(is_listed, factors)) else []
    for over in dict.fromkeys(
        map(tuple, (*named, cases_for(mean.number, mean.given), cases_for(unaliased(mean.number), mean.given)))
    ):
        if over and _size(over) <= MOST_GIVEN:
            yield over


def has_table(solver: Rewriter, number: Quantity, given: Event) -> bool:
    """Whether the page has the distribution of this very number."""
    if not is_listed(number) or not (isinstance(number, Value) or _is_named(number)) or _size([number]) > MOST_GIVEN:
        return False
    return sum(not _is_at_hand(solver, prob) for prob in _chances(Mean(number, given), [number])) <= 1


def _is_named(number: Quantity) -> bool:
    return unaliased(number) is not number or isinstance(number, Count | Statistic | Choice)


def _by_table(solver: Rewriter, mean: Mean, must_be_at_hand: bool = False) -> Iterator[Move]:
    tables = {over: sum(not _is_at_hand(solver, prob) for prob in _chances(mean, over)) for over in _tables_for(mean)}
    for over in sorted(tables, key=tables.__getitem__):
        if must_be_at_hand and not (tables[over] <= 1 and tables[over] < _size(over)):
            continue
        is_cut = mean.given is not OMEGA and set(variables(mean.given)) <= set(variables(mean.number))
        if is_cut and 1 < tables[over] <= MOST_WORKED and list(over) == cases_for(mean.number, mean.given):
            yield move_of("expectation", partial(over_its_condition, mean, solver), DEFINITION, is_routine=True)
        if tables[over] <= MOST_WORKED:
            yield move_of(
                "expectation", partial(_over_possible_values, solver, mean, over), DEFINITION, is_routine=True
            )


def _over_possible_values(solver: Rewriter, mean: Mean, over: Sequence[Member]) -> Theorem:
    """The definition, less its terms with probability 0 where there are several."""
    whole, kept = axioms.expectation(mean, over), list[Quantity]()
    zeros: Weighted = []
    for value, case in valued_cases(mean, over):
        known = solver.value(prob) if _is_at_hand(solver, prob := Prob(case, mean.given)) else None
        if known and known.value is ZERO:
            zeros.append((value, value_of(known, prob)))
        else:
            kept.append(Mul(value, prob))
    return combine(equation(mean, total(kept)), [(1, whole), *zeros]) if zeros[1:] else whole


def _by_table_at_hand(solver: Rewriter, mean: Mean) -> Iterable[Move]:
    """A multiple or a sum is left to linearity, unless the page has its own table."""
    is_combination = any(linearity.ways(mean, solver.context)) and all(
        len(own) < 2 for own in expanded(unaliased(mean.number))
    )
    is_binomial = any(_binomial(solver, number, mean.given) for number in random_parts(mean.number))
    if is_binomial or (is_combination and not has_table(solver, mean.number, mean.given)):
        return ()
    return _by_table(solver, mean, must_be_at_hand=True)


# Named distributions


def _binomial(solver: Rewriter, number: Quantity, given: Event) -> tuple[Quantity, Quantity] | None:
    return binomials(solver.index.facts).get((number.variable, diagram(given))) if isinstance(number, Value) else None


def _from_rows(solver: Rewriter, mean: Mean, formula: Quantity) -> Theorem:
    over = cases_for(mean.number, mean.given)
    pairs = [
        (value, solver.index.by_key.get(key_of(Prob(case, mean.given)))) for value, case in valued_cases(mean, over)
    ]
    rows = [(value, solver.stated(givens[0])) for value, givens in pairs if givens]
    return combine(equation(mean, formula), [(1, axioms.expectation(mean, over)), *rows])


def _of_a_binomial(solver: Rewriter, moment: Mean | Variance) -> Iterator[Move]:
    """E(X) = np and Var(X) = np(1 - p), each proved by summing this variable's own table."""
    number, given = moment.number, moment.given
    if (found := _binomial(solver, number, given)) is None:
        return
    trials, chance = found
    factors = [chance] if trials is ONE else [trials, chance]
    mean, spread = Mul(*factors) if factors[1:] else chance, Mul(*factors, ONE - chance)

    def make() -> Theorem:
        first = _from_rows(solver, Mean(number, given), mean)
        if isinstance(moment, Mean):
            return first
        second = _from_rows(solver, Mean(Pow(2, number), given), spread + mean**2)
        formula = variance(moment, solver.context)
        return restate(equation(moment, spread), joined(formula, rewrite(formula.right, [first, second])))

    if isinstance(moment, Mean):
        reason = Text("mean of a Bernoulli variable") if trials is ONE else Text("binomial mean")
    else:
        reason = Text("variance of a Bernoulli variable") if trials is ONE else Text("binomial variance")
    yield move_of("binomial", make, reason)


def _from_the_variance(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    """E(X^2) = Var(X) + E(X)^2, where the facts give the variance. So too for a covariance."""
    given, stated = mean.given, given_moments(solver.index.facts)
    match list(expanded(mean.number).items()):
        case [((x, y), weight)] if weight.constant == 1:
            for spread in [Variance(x, given)] if x is y else [Covariance(x, y, given), Covariance(y, x, given)]:
                roots = [Deviation(x, given)] if x is y else []
                has_a_formula = x is y and (_binomial(solver, x, given) or independent_parts(solver, x, given))
                is_given = any(normal(own) in stated for own in (spread, *roots)) or any(_from_a_ratio(solver, spread))
                if has_a_formula or is_given:
                    means = Pow(2, Mean(x, given)) if x is y else Mul(Mean(x, given), Mean(y, given))
                    goal = equation(mean, spread + means)
                    yield move_of("variance", partial(by_outcomes, goal, given, solver), formula_for(spread))


# Linearity


def by_linearity(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    if len(expanded(unaliased(mean.number))) <= MOST_TERMS:
        yield from _by_rule(linearity, solver, mean)
    yield from of_a_count(solver, mean)


def _with_names_unfolded(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    """E(UV), where U and V are names for sums."""
    if unlisted(mean) and len(expanded(mean.number, keeps_names=False)) <= MOST_TERMS:
        yield from _by_rule(linearity, solver, mean, keeps_names=False)


def _as_it_is_given(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    """E((X^2)^2) = E(X^4), where a fact gives that."""
    match list(expanded(mean.number).items()):
        case [(factors, weight)] if factors and weight.constant == 1:
            plain = Mean(product_of(factors), mean.given)
            if plain is not mean and normal(plain) in given_moments(solver.index.facts):
                make = partial(by_outcomes, equation(mean, plain), mean.given, solver)
                yield move_of("algebra", make, Text("multiplying out"))


# Total expectation


def _with_what_is_known(solver: Rewriter, mean: Mean) -> Iterator[Move]:
    """E(X N | N = 2) = E(2X | N = 2), as both are one sum."""
    if mean.given is OMEGA:
        return
    given, parts = diagram(mean.given), random_parts(mean.number)

    def settled(number: Quantity) -> list:
        is_named = is_listed(number) and set(variables(number)) <= set(variables(mean.given))
        return [value for value, shape in outcomes(number).items() if given <= shape] if is_named else []

    known: dict[Quantity, Quantity] = {}
    for part in parts:
        for value in settled(part.last if isinstance(part, UpTo) else part):
            known[part] = part.statistic.up_to(value) if isinstance(part, UpTo) else numeral(value)
    if known and all(map(is_listed, parts)):
        number = replace(_unnamed(mean.number), known, stop=(Random, Measure))
        if isinstance(number, Mul):
            number = product(sorted((own for own in number.parts if own is not ONE), key=is_random))
        other = Mean(number, mean.given)

        def make() -> Theorem:
            tables = [axioms.expectation(each, random_parts(each.number)) for each in (mean, other)]
            return combine(equation(mean, other), [(1, tables[0]), (-1, tables[1])])

        if _size(parts) <= MOST_LISTED:
            yield move_of("expectation", make, Text("putting in the condition"))


def _unnamed(number: Quantity) -> Quantity:
    while names := [name for name in find(number, Alias, stop=(Random, Measure)) if is_random(name)]:
        number = replace(number, {name: name.meaning for name in names}, stop=(Random, Measure))
    return number


def splits_for_mean(solver: Rewriter, mean: Mean) -> Iterator[Cases]:
    """The conditions under which the facts give means, and then the causes of the number."""
    known = diagram(mean.given)
    stated = [given.moment for given in given_moments(solver.index.facts).values()]
    rests = {
        conjunction(part for part in conjuncts(each.condition) if not known <= diagram(part)): None for each in stated
    }
    if len(cases := tiles(known, known, [rest for rest in rests if rest is not OMEGA]) or ()) > 1:
        yield cases
    yield from (cases_of(part.last) for part in random_parts(mean.number) if isinstance(part, UpTo))
    splits = (cases for own in variables(mean.number) for cases in splits_of(solver, Prob(own.events[0], mean.given)))
    yield from islice(splits, MOST_SPLITS)


def _over_its_causes(solver: Rewriter, mean: Mean, is_last: bool = False) -> Iterator[Move]:
    """Under a condition that is no cause, the table reads better."""
    causes = solver.index.ancestors(variables(mean.number))
    if is_last != all(variable in causes for variable in variables(mean.given)):
        yield from (
            by_total(solver, mean, cases) for cases in splits_for_mean(solver, mean) if len(cases) <= MOST_WORKED
        )


# Variances


def _of_a_sum(solver: Rewriter, spread: Variance | Covariance) -> Iterator[Move]:
    sums = [expanded(unaliased(number)) for number in spread.numbers]
    if all(len(own) < 2 for terms in sums for own in terms) and max(map(len, sums)) <= MOST_SPREAD + 1:
        yield from _by_rule(variance_of_sum, solver, spread)


def _of_independent_numbers(solver: Rewriter, covariance: Covariance) -> Iterator[Move]:
    if split := independence_of_numbers(covariance.first, covariance.second, covariance.given, solver.context):
        yield move_of("independence", partial(uncorrelated, covariance, solver.context, split), Text("independence"))


def _by_its_own_table(solver: Rewriter, spread: Variance) -> Iterable[Move]:
    is_multiple = (
        unaliased(spread.number) is not spread.number
        and any(_of_a_sum(solver, spread))
        and len(random_parts(spread.number)) == 1
    )
    is_named = _is_named(spread.number) and not is_multiple and has_table(solver, spread.number, spread.given)
    return _by_rule(variance, solver, spread) if is_named else ()


def _from_the_deviation(solver: Rewriter, spread: Variance) -> Iterator[Move]:
    deviation = Deviation(spread.number, spread.given)
    if normal(deviation) in given_moments(solver.index.facts):

        def make() -> Theorem:
            squared, _ = square_root(deviation.meaning, solver.show(Relation(">=", spread, ZERO)))
            return restate(equation(spread, Pow(2, deviation)), squared)

        yield move_of("variance", make, Text("definition of the standard deviation"))


def _as_a_root(solver: Rewriter, deviation: Deviation) -> Iterator[Move]:
    goal = equation(deviation, deviation.meaning)
    yield move_of("definition", partial(combine, goal), Text("definition of the standard deviation"))


ORDER: dict[type, Sequence[Callable[..., Iterable[Move]]]] = {
    Mean: (
        _from_a_fact,
        _as_it_is_given,
        _with_what_is_known,
        of_indicators,
        as_for_the_first_draw,
        _of_a_binomial,
        partial(_by_rule, without_its_condition),
        _by_table_at_hand,
        _from_the_variance,
        by_linearity,
        partial(_by_rule, independent_means),
        _over_its_causes,
        _by_table,
        partial(_over_its_causes, is_last=True),
        _with_names_unfolded,
    ),
    Variance: (
        _from_a_fact,
        _from_the_deviation,
        of_one_indicator,
        as_for_the_first_draw,
        _of_a_binomial,
        _by_its_own_table,
        _of_a_sum,
        of_independent_parts,
        of_dependent_draws,
        partial(_by_rule, variance),
    ),
    Covariance: (_from_a_fact, _from_a_ratio, _of_independent_numbers, _of_a_sum, partial(_by_rule, variance)),
    Deviation: (_from_a_fact, _as_a_root),
}
