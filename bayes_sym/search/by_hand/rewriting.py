"""A rule applied at one place in an expression, forwards or backwards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product
from typing import Any

from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, combine, rewrite
from ...lemmas.algebra import restate, transitive
from ...lemmas.guards import NotShown, carry_denominators
from ...terms.events import conjunction, conjuncts, disjunction, opposite
from ...terms.quantities import Add, Alias, Div, Mul, Prob, Quantity, Sum, probabilities
from ...terms.statements import equation
from ..rules import Context, Rule

MOST_PARTS = 4
Path = tuple[int, ...]


def places(term: Quantity, path: Path = ()) -> Iterator[tuple[Path, Quantity]]:
    """Each part of an expression, outermost first and from the left."""
    yield path, term
    if not isinstance(term, Prob | Sum | Alias):
        for position, part in enumerate(term.args):
            yield from places(part, (*path, position))


def _put(term: Quantity, path: Path, new: Quantity) -> Quantity:
    if not path:
        return new
    return term.with_args(*(_put(arg, path[1:], new) if at == path[0] else arg for at, arg in enumerate(term.args)))


def at_place(whole: Quantity, path: Path, theorem: Theorem, context: Context) -> Theorem:
    """whole = whole with the theorem used at this place alone, though the same part may stand elsewhere too."""
    mark = Alias("\0here", theorem.claim.left)
    marked, step = _put(whole, path, mark), restate(equation(mark, theorem.claim.right), theorem)
    carry_denominators(context.guards, marked, [step])
    changed = rewrite(marked, [step])
    return restate(equation(whole, changed.claim.right), changed)


def forwards(rule: Rule, part: Quantity, context: Context, options: Mapping[str, Any]) -> Iterator[Theorem]:
    return (way() for way in rule.ways(part, context, **options))


def backwards(rule: Rule, part: Quantity, context: Context, options: Mapping[str, Any]) -> Iterator[Theorem]:
    """Find what the rule would turn into this part, or into some of its terms or factors."""
    for start in dict.fromkeys(_origins(part)):
        for way in rule.ways(start, context, **options):
            with suppress(NotShown):
                theorem = way()
                if (folded := _folded(part, theorem)) is not None:
                    yield folded


def _folded(part: Quantity, theorem: Theorem) -> Theorem | None:
    start, formula = theorem.claim.args
    if normal(formula) == normal(part):
        return restate(equation(part, start), theorem)
    if not (isinstance(part, Add | Mul) and type(formula) is type(part)):
        return None
    wanted, first = Counter(map(normal, formula.args)), None
    kept: list[Quantity] = []
    for arg in part.args:
        if wanted[normal(arg)] > 0:
            wanted[normal(arg)] -= 1
            first = len(kept) if first is None else first
        else:
            kept.append(arg)
    if +wanted:
        return None
    grouped = part.with_args(*kept[:first], formula, *kept[first:])
    return transitive(combine(equation(part, grouped)), rewrite(grouped, [restate(equation(formula, start), theorem)]))


def _origins(part: Quantity) -> Iterator[Quantity]:
    """The probabilities that can be made from the events of one or two of those in the part."""
    probs = probabilities(part)[: 2 * MOST_PARTS]
    for chosen in (*([prob] for prob in probs), *combinations(probs, 2), probs):
        events = list({event: None for prob in chosen for side in prob.args for event in conjuncts(side)})
        if len(events) > MOST_PARTS:
            continue
        for sides in product((0, 1, 2), repeat=len(events)):
            event, given = ([e for e, side in zip(events, sides, strict=True) if side == wanted] for wanted in (0, 1))
            if event and sides.count(2) <= 1:
                condition = conjunction(given)
                yield from (Prob(conjunction(event), condition), Prob(disjunction(event), condition))
                yield Prob(conjunction([*event[:-1], opposite(event[-1])]), condition)
                yield Prob(opposite(conjunction(event)), condition)
    if (
        isinstance(part, Mul)
        and isinstance(ratio := part.args[0], Div)
        and all(isinstance(p, Prob) for p in ratio.args)
    ):
        yield Div(*(Prob(prob.given, prob.event) for prob in ratio.args))
