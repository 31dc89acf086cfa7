"""An equation between means, proved by their laws alone: both sides come to the same means of plain products."""

from ...kernel.polynomial import normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, assume, by_contradiction, combine, conjoin, signed, square_root
from ...language import Text
from ...terms.arithmetic import Quantity, Relation, equation
from ...terms.means import Deviation, Mean, Variance
from ...theory.expectation import independent_means, linearity
from ...theory.tools.algebra import Weighted, divide_out, scale
from ...theory.tools.chain import Chain, Context, Rule
from ...theory.tools.guards import substituted_in
from ...theory.tools.outcomes import expanded, is_plain_product
from ...theory.tools.writing import scaled, written
from ...theory.variance import not_negative, variance
from ...verdict.evidence import Proof, Step
from ..facts.means import moments

MOST_TERMS = 40


def by_the_laws(context: Context, goal: Relation) -> Proof | None:
    """Each law is used on both sides in turn, until they agree."""
    if goal.sign != "=" or not moments(goal):
        return None
    if any(len(expanded(number, keeps_names=False)) > MOST_TERMS for each in moments(goal) for number in each.numbers):
        return None
    if any(isinstance(moment, Deviation) for moment in moments(goal)):
        return _by_their_squares(context, goal)
    sides = [Chain(side, context) for side in goal.parts]
    for rule in (variance, linearity, linearity, independent_means, independent_means):
        for chain in sides:
            _everywhere(chain, rule)
            if normal(sides[0].current) == normal(sides[1].current):
                return _joined(goal, *sides)
    return None


def _by_their_squares(context: Context, goal: Relation) -> Proof | None:
    """SD(3X + 1) = 3 SD(X), as neither side is negative and their squares are equal."""
    squares: list[Quantity] = []
    weighted: Weighted = []
    signs = []
    for side, turn in zip(goal.parts, (1, -1), strict=True):
        match moments(side), list(normal(side).terms.values()):
            case [Deviation() as deviation], [factor] if factor > 0 and normal(side) == normal(deviation) * factor:
                spread = Variance(deviation.number, deviation.given)
                squared, sign = square_root(deviation.meaning, not_negative(spread, context.guards))
                squares.append(scaled(factor**2, [spread]))
                weighted.append((turn * factor**2, squared))
                signs.append(scale(sign, factor))
            case _:
                return None
    if (proof := by_the_laws(context, equation(*squares))) is None:
        return None
    left, right = map(normal, goal.parts)
    denial = assume(signed(goal).negation)
    same = combine(Signed(left**2 - right**2, IS_ZERO), [(1, proof.theorem), *weighted])
    both = divide_out(Signed(left + right, IS_ZERO), denial, same)
    ends = (
        combine(Signed(left - right, SIGNS[sign]), [(2 * turn, own), (-turn, both)])
        for sign, turn, own in zip((">=", "<="), (1, -1), signs, strict=True)
    )
    theorem = by_contradiction(goal, conjoin(denial, conjoin(*ends)))
    return Proof(theorem, [*proof.items, Step("algebra", theorem, Text("taking square roots"))])


def _everywhere(chain: Chain, rule: Rule) -> None:
    context, changes = chain.context, []
    for moment in moments(chain.current):
        if rule is linearity and isinstance(moment, Mean):
            if not is_plain_product(moment.number):
                changes.append(linearity(moment, context, number=moment.number, keeps_names=False))
        else:
            changes += [rule(moment, context, **arguments) for arguments in rule.ways(moment, context)][:1]
    chain.then(rule.name, substituted_in(chain.current, changes, context.guards), rule.title)


def _joined(goal: Relation, left: Chain, right: Chain) -> Proof:
    """One chain where the other side needs no working, and else one for each side."""
    theorem = combine(goal, [(1, left.theorem), (-1, right.theorem)])
    for chain, other in ((left, right), (right, left)):
        if chain.steps and not other.steps:
            return Proof(theorem, chain.rearranged("algebra", other.start).steps)
    plain = written(normal(left.current))
    for chain in (left, right) if left.current is not right.current else ():
        chain.rearranged("algebra", plain, Text("simplifying"))
    return Proof(theorem, [*left.steps, *right.steps, Step("algebra", theorem, Text("hence"))])
