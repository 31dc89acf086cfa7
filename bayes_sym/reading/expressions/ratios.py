"""Ratios: `odds(A) = 1 : 3`, and `P(A) : P(B) : P(C) = 5 : 4 : 6`."""

from collections.abc import Iterable, Iterator, Sequence

from ...language import Text
from ...terms.arithmetic import ONE, ZERO, Add, Div, Mul, Num, Quantity, Relation, equation
from ...terms.defined import Odds
from ...terms.quantities import Prob, probabilities
from ...terms.statements import nonzero
from ..syntax.nodes import Node
from .context import Context


def proportions(context: Context, node: Node) -> list[Relation] | None:
    """Two ratios that are equal. Each quantity is a multiple of one of them, which is not zero."""
    if (node.children[0].kind, node.signs[0].kind, node.children[1].kind) != ("ratio", "=", "ratio") or node.signs[1:]:
        return None
    quantities, shares = ([context.quantity(member) for member in side.children] for side in node.children)
    if len(quantities) != len(shares):
        raise context.error(node, Text("these two ratios are not of the same length"))
    if _weight(quantities) < _weight(shares):
        quantities, shares = shares, quantities
    first = next((at for at, share in enumerate(shares) if not (isinstance(share, Num) and not share.top)), None)
    if first is None:
        raise context.error(node, Text("this divides by zero"))
    multiples = [
        equation(quantity, _multiple(context, share, shares[first], quantities[first], node))
        for at, (quantity, share) in enumerate(zip(quantities, shares, strict=True))
        if at != first
    ]
    return [*multiples, nonzero(quantities[first])]


def _weight(side: Sequence[Quantity]) -> tuple[bool, bool]:
    return any(map(probabilities, side)), not all(isinstance(member, Num) for member in side)


def _multiple(context: Context, share: Quantity, unit: Quantity, quantity: Quantity, node: Node) -> Quantity:
    if share is unit or share is ZERO:
        return quantity if share is unit else ZERO
    return Mul(share if unit is ONE else context.numbers.quotient(share, unit, node), quantity)


def with_probabilities(facts: Iterable[Relation]) -> Iterator[Relation]:
    """After `odds(A) = 1/3`, the same fact as `P(A) = 1/(1 + 3)`, which is where a derivation starts from."""
    for fact in facts:
        yield fact
        if isinstance(fact.left, Odds) and fact.sign == "=" and isinstance(value := fact.right, Num) and value.top >= 0:
            top, bottom = Num(value.top), Num(value.bottom)
            yield equation(probabilities(fact.left)[0], Div(top, Add(top, bottom)))


def check_sides(sides: Sequence[tuple[Context, Node, Quantity]]) -> None:
    """People say "a chance of 1 : 3", and "odds of 1 in 4", for either of two numbers."""
    for own, node, _ in sides:
        is_share = node.kind == "multiply" and node.signs[0].text == "in" and len(node.children) == 2
        if not (is_share or node.kind == "ratio") or not all(child.kind == "number" for child in node.children):
            continue
        top, bottom = (child.text for child in node.children[:2])
        if any(isinstance(term, Odds if is_share else Prob) for _, _, term in sides) and top.isdigit():
            other = f"{top}/({bottom} - {top})" if is_share else f"{top}/({top} + {bottom})"
            cause = Text("{found} could be a probability, or odds", found=own.source(node))
            raise own.line.two_readings(node.start, cause, f"{top}/{bottom}", other)
