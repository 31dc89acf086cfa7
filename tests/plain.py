"""The meaning of terms by plain enumeration, which uses nothing of the kernel's, and random terms to try it on."""

import operator
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, floor, prod

import pytest

from bayes_sym.conversion import as_quantity
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.terms.arithmetic import Add, Alias, Choose, Div, Mul, Neg, Num, Parameter, Pow, Relation, number
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Summary, Tally, UpTo, Urn
from bayes_sym.terms.events import EMPTY, OMEGA, And, Compare, Count, In, Is, Minus, Named, Not, Or, Value, Variable
from bayes_sym.terms.events import variables as mentioned
from bayes_sym.terms.functions import Absolute, Greatest, Least, Power, Remainder
from bayes_sym.terms.means import Covariance, Mean, Variance
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.random_numbers import Choice
from bayes_sym.terms.statements import Graph, Group, Row

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS = {
    **{Add: sum, Mul: prod, Neg: lambda p: -p[0], Div: lambda p: Fraction(p[0]) / p[1], Alias: sum},
    **{Greatest: max, Least: min, Absolute: lambda p: max(p[0], -p[0]), Power: lambda p: Fraction(p[0]) ** p[1]},
    Remainder: lambda p: p[0] - p[1] * floor(Fraction(p[0]) / p[1]),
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
            return (all if isinstance(event, And) else any)(occurs(part, outcome) for part in event.parts)
        case Minus(left, right):
            return occurs(left, outcome) and not occurs(right, outcome)
        case Named(_, meaning):
            return occurs(meaning, outcome)
        case Tally():
            draws = event.variable.index
            counts = (amount(Occurrences(1, draws, part), outcome) for part in event.parts)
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
        case Summary(statistic):
            return amount(statistic, known)
        case Variable():
            return term.values[known[term.proper]]
        case Value(variable):
            return Fraction(variable.values[known[variable.proper]])
        case Occurrences(first, last, event):
            source = term.variable.source
            return sum(occurs(event, {source: known[draw]}) for draw in draws_of(source, last)[first - 1 :])
        case Fold(name, draws, body):
            source = term.variable.source
            each = [amount(body, {source: known[Draw(source, index).proper]}) for index in draws]
            return {"sum": sum, "max": max, "min": min, "distinct": lambda own: len(set(own))}[name](each)
        case UpTo(statistic, last):
            draws = range(statistic.draws[0], int(amount(last, known)) + 1)
            return amount(statistic.over(draws), known) if draws else 0
        case Count():
            return sum(occurs(event, known) for event in term.parts)
        case Prob(event, given):
            return chance_of(And(event, given), world) / chance_of(given, world)
        case Choose(total, chosen):
            return Fraction(comb(total, chosen))
        case Choice(condition, then, otherwise):
            return amount(then if occurs(condition, known) else otherwise, known, world)
        case Mean(number, given):
            inside = [(weight, outcome) for weight, outcome in world if weight and occurs(given, outcome)]
            return sum(w * amount(number, {**dict(known), **own}, world) for w, own in inside) / chance_of(given, world)
        case Variance() | Covariance():
            first, second = term.numbers[0], term.numbers[-1]
            both, one, other = (amount(Mean(own, term.given), known, world) for own in (first * second, first, second))
            return both - one * other
    parts = [amount(part, known, world) for part in term.parts]
    if isinstance(term, Pow):
        return parts[0] ** term.exponent
    return OPERATIONS[type(term)](parts)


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


def rows_of(tables):
    """A fact for each entry of each row but the last."""
    for variable, (parents, entries) in tables.items():
        for at, row in enumerate(outcomes_of(parents)):
            given = And(*(parent.events[value] for parent, value in row.items()))
            for value, event in enumerate(variable.events[:-1]):
                yield Row(Prob(event, given), number(entries[at * len(variable.values) + value]))


def graph_of(parents):
    return Graph(tuple((above, node) for node in parents for above in parents[node]), *parents)


@cache
def draws_of(source, count):
    return [Draw(source, index).proper for index in range(1, count + 1)]


def drawn_on(world, source, count, chances):
    """The world with later draws. `chances(outcome, values so far)` has a weight for each value of the next."""
    for at, draw in enumerate(draws_of(source, count)[1:], 1):
        rows = [chances(outcome, [outcome[earlier] for earlier in draws_of(source, at)]) for _, outcome in world]
        world = [
            (weight * Fraction(share) / sum(row), {**outcome, draw: value})
            for (weight, outcome), row in zip(world, rows, strict=True)
            for value, share in enumerate(row)
            if weight and share
        ]
    return world


def with_trials(world, source, count, each=()):
    def case(outcome):
        return [occurs(event, outcome) for member in each for event in member.cases]

    rates = {}
    for weight, outcome in world:
        rates.setdefault(tuple(case(outcome)), [0] * len(source.values))[outcome[source]] += weight
    return drawn_on(world, source, count, lambda outcome, _: rates[tuple(case(outcome))])


def urn_of(contents, source, given=OMEGA, added=-1, others=()):
    return Urn(source, given, Group(*others), *map(as_quantity, (added, *contents)))


def with_urns(world, count, urns, parameters=()):
    def left(outcome, taken):
        (urn,) = [urn for urn in urns if occurs(urn.given, outcome)]
        added, *contents = (amount(own, {**outcome, **dict(parameters)}) for own in (urn.added, *urn.contents))
        return [balls + added * taken.count(value) for value, balls in enumerate(contents)]

    return drawn_on(world, urns[0].source, count, left)


def random_count(chance, source, draws):
    """An event about how often something happens in all, or nearly all, of the draws."""
    last = chance.randint(draws - 1, draws)
    events = [event for event in (*source.events * 2, random_event(chance, [source], 0)) if mentioned(event)]
    counts = [
        Occurrences(first, end, chance.choice(events))
        for first, end in [(chance.randint(1, max(1, last - 6)), last), sorted(chance.choices(range(1, draws), k=2))]
    ]
    other = chance.choice([*[Num(chance.randint(0, 4))] * 3, counts[1]])
    return Compare(chance.choice([*COMPARE, "=", "=", "="]), counts[0], other)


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


def random_number(chance, variables, others=(), depth=2):
    """Built from these variables, whose values are whole. The `others` stand only where a polynomial has them."""
    if not depth or chance.random() < 0.15:
        counted = Count(*(random_event(chance, variables, 0) for _ in range(chance.randint(1, 3))))
        return chance.choice([*map(Value, variables * 3), *others, counted, Num(chance.randint(-3, 3), 2)])
    a, b = (random_number(chance, variables, others, depth - 1) for _ in "ab")
    c, d = (random_number(chance, variables, (), depth - 1) for _ in "cd")
    polynomials = [Add(a, b), Add(a, Neg(b)), Mul(a, b), Pow(2, a), Div(a, Num(3)), Alias("t", a)]
    functions = [Greatest(c, d), Least(c, d), Absolute(c), Remainder(c, d), Div(a, c), Power(c, Value(variables[0]))]
    return chance.choice([*polynomials * 2, *functions, *[Choice(random_event(chance, variables, 1), a, b)] * 3])


def random_comparison(chance, leaves):
    return Compare(
        chance.choice(list(COMPARE)), random_arithmetic(chance, leaves), random_arithmetic(chance, leaves, 1)
    )


def random_statistic(chance, source, draws):
    first, last = sorted(chance.choices(range(1, draws + 1), k=2))
    some = chance.choice([*source.events, ~source.events[0]])
    bodies = [Value(source), Value(source), Mul(Value(source), Value(source)), Count(some)]
    name = chance.choice(["sum", "max", "min", "distinct", "count"])
    return (
        Occurrences(first, last, some) if name == "count" else Fold(name, range(first, last + 1), chance.choice(bodies))
    )
