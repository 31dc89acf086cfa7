"""An equation between means, proved by their laws alone: both sides come to the same means of plain products."""

from ...kernel.polynomial import normal
from ...kernel.theorem import combine
from ...language import Text
from ...terms.arithmetic import Relation
from ...terms.means import Mean
from ...theory.expectation import independent_means, linearity
from ...theory.tools.chain import Chain, Context, Rule
from ...theory.tools.guards import substituted_in
from ...theory.tools.outcomes import expanded, product_of
from ...theory.tools.writing import written
from ...theory.variance import variance
from ...verdict.evidence import Proof, Step
from ..facts.means import moments

MOST_TERMS = 40


def by_the_laws(context: Context, goal: Relation) -> Proof | None:
    """Each law is used on both sides in turn, until they agree."""
    if goal.sign != "=" or not moments(goal):
        return None
    if any(len(expanded(number, keeps_names=False)) > MOST_TERMS for each in moments(goal) for number in each.numbers):
        return None
    sides = [Chain(side, context) for side in goal.parts]
    for rule in (variance, linearity, linearity, independent_means, independent_means):
        for chain in sides:
            _everywhere(chain, rule)
            if normal(sides[0].current) == normal(sides[1].current):
                return _joined(goal, *sides)
    return None


def _everywhere(chain: Chain, rule: Rule) -> None:
    context, changes = chain.context, []
    for moment in moments(chain.current):
        if rule is linearity and isinstance(moment, Mean):
            plain = [product_of(own) for own in expanded(moment.number, keeps_names=False) if own]
            if plain != [moment.number]:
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
