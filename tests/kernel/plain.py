"""The meaning of terms by plain enumeration, which uses nothing of the kernel's, and random terms to try it on."""

import operator
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from bayes_sym.kernel.refusal import Refusal
from bayes_sym.terms.conversion import as_quantity
from bayes_sym.terms.draws import Occurrences, Tally
from bayes_sym.terms.events import EMPTY, OMEGA, And, Compare, In, Is, Minus, Named, Not, Or, Variable
from bayes_sym.terms.quantities import Add, Alias, Choose, Count, Div, Mul, Neg, Num, Parameter, Pow, Prob, Value
from bayes_sym.terms.statements import Relation

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def eq(left, right):
    return Relation("=", as_quantity(left), as_quantity(right))


def ne(left, right):
    return Relation("!=", as_quantity(left), as_quantity(right))


def refused(rule, *arguments):
    with pytest.raises(Refusal):
        rule(*arguments)


def assert_made(theorem, claim, rule, *premises):
    assert (theorem.claim, theorem.rule, theorem.premises) == (claim, rule, premises)


def outcomes_of(variables):
    """An outcome maps each variable to the position of its value."""
    return [dict(zip(variables, at, strict=True)) for at in product(*(range(len(v.values)) for v in variables))]


def occurs(event, outcome):
    match event:
        case Is(variable, position):
            return outcome[variable.proper] == position
        case In(variable, positions):
            return outcome[variable.proper] in positions
        case Not(operand):
            return not occurs(operand, outcome)
        case And() | Or():
            return (all if isinstance(event, And) else any)(occurs(part, outcome) for part in event.args)
        case Minus(left, right):
            return occurs(left, outcome) and not occurs(right, outcome)
        case Named(_, meaning):
            return occurs(meaning, outcome)
        case Tally():
            draws = event.variable.index
            counts = (amount(Occurrences(1, draws, part), outcome) for part in event.args)
            return tuple(counts) == event.counts
    return COMPARE[event.sign](amount(event.left, outcome), amount(event.right, outcome))


def chance_of(event, world):
    """A world is a list of outcomes, each after its probability."""
    return sum((weight for weight, outcome in world if occurs(event, outcome)), Fraction(0))


def amount(term, known, world=()):
    """`known` has the values of parameters, or an outcome. What has no meaning raises ZeroDivisionError."""
    match term:
        case Num(top, bottom):
            return Fraction(top, bottom)
        case Parameter():
            return known[term]
        case Variable():
            return term.values[known[term.proper]]
        case Value(variable):
            return Fraction(variable.values[known[variable.proper]])
        case Count():
            return sum(occurs(event, known) for event in (term.events if isinstance(term, Occurrences) else term.args))
        case Prob(event, given):
            return chance_of(And(event, given), world) / chance_of(given, world)
        case Choose(total, chosen):
            return Fraction(comb(total, chosen))
    parts = [amount(part, known, world) for part in term.args]
    if isinstance(term, Pow):
        return parts[0] ** term.exponent
    return {Add: sum, Mul: prod, Neg: lambda p: -p[0], Div: lambda p: Fraction(p[0]) / p[1], Alias: sum}[type(term)](
        parts
    )


def are_independent(world, groups, given=OMEGA, each=()):
    """The groups and `each` list variables."""
    inside = [(weight, outcome) for weight, outcome in world if occurs(given, outcome)]

    def mass(*fixed):
        return sum(weight for weight, outcome in inside if all(part.items() <= outcome.items() for part in fixed))

    return all(
        mass(way, *cells) * mass(way) ** (len(groups) - 1) == prod(mass(way, cell) for cell in cells)
        for way in outcomes_of(each)
        for cells in product(*map(outcomes_of, groups))
    )


def random_row(chance, size, zeros=True):
    weights = [chance.choice([0, 0, 1, 2, 5] if zeros else range(1, 30)) for _ in range(size)]
    weights[chance.randrange(size)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def random_world(chance, variables):
    outcomes = outcomes_of(variables)
    return list(zip(random_row(chance, len(outcomes)), outcomes, strict=True))


def random_tables(chance, parents, zeros=True):
    """For each variable, parents first: its parents, and its rows end to end."""
    return {
        variable: (above, [w for _ in outcomes_of(above) for w in random_row(chance, len(variable.values), zeros)])
        for variable, above in parents.items()
    }


def random_parents(chance, variables):
    return {
        v: tuple(u for u in chance.sample(variables[:at], at) if chance.random() < 0.5)
        for at, v in enumerate(variables)
    }


def world_of(tables):
    def entry(variable, outcome):
        parents, entries = tables[variable]
        place = 0
        for member in (*parents, variable):
            place = place * len(member.values) + outcome[member]
        return entries[place]

    return [(prod(entry(variable, outcome) for variable in tables), outcome) for outcome in outcomes_of(list(tables))]


def random_event(chance, variables, depth=2):
    if depth <= 0 or chance.random() < 0.2:
        variable = chance.choice(variables)
        some = tuple(at for at in range(len(variable.values)) if chance.random() < 0.6)
        return chance.choice([*variable.events * 4, In(variable, some), In(variable, some), OMEGA, EMPTY])
    left, right = (random_event(chance, variables, depth - 1) for _ in "lr")
    return chance.choice(
        [And(left, right), And(left, right), Or(left, right), Minus(left, right), Not(left), Named("E", left)]
    )


def random_arithmetic(chance, leaves, depth=2):
    if not depth or chance.random() < 0.2:
        return chance.choice([*leaves * 2, Num(chance.randint(-3, 3)), Num(chance.randint(-3, 3), 2)])
    a, b, c = (random_arithmetic(chance, leaves, depth - 1) for _ in "abc")
    power = Pow(chance.randint(0, 3), a)
    return chance.choice([Add(a, b), Add(a, Neg(b), c), Mul(a, b), Mul(a, b, c), Div(a, b), power, Alias("t", a)])


def random_comparison(chance, leaves):
    return Compare(
        chance.choice(list(COMPARE)), random_arithmetic(chance, leaves), random_arithmetic(chance, leaves, 1)
    )
