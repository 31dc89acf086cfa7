"""An evaluation, printed table by table from the evaluator's own tables."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from ...clock import OutOfTime, time_limit
from ...derivation.steps import Cell, Item, Step, Table
from ...kernel.diagram import constraints, positions
from ...kernel.elimination import TooWide
from ...kernel.independence import ancestors
from ...kernel.model import Model
from ...kernel.network import Network
from ...language import Joined, Text
from ...lemmas.venn import one_of
from ...terms.draws import Draw
from ...terms.events import OMEGA, Each, Event, Variable, conjunction, variables
from ...terms.numerals import exact_decimal, fraction_text, rounded
from ...terms.quantities import Num, Prob, Quantity, number, probabilities
from ..tasks.every_value import Instances, key_of_case

MOST_LINES = 12
MOST_ROWS = 50
MOST_ENTRIES = 6
SECONDS = 10.0  # for the parts of the working that the answer itself did not need

EXPLANATION = Text(
    "The model is too large to print line by line. The facts give its factorisation and every table, "
    "so it is evaluated in exact fractions."
)


def brief(value: Fraction) -> str:
    """Exact if that is short. The exact value is in the result."""
    if (decimal := exact_decimal(value, 6)) is not None:
        return decimal
    return fraction_text(value) if value.denominator < 1000 else f"≈ {rounded(value, 4)}"


def cell(value: Quantity | str) -> Cell:
    return brief(value.value) if isinstance(value, Num) and value.bottom >= 10**5 else value


def ends(count: int) -> Sequence[int]:
    """The places of the rows to work out. A page leaves out the middle of a long table anyway."""
    return range(count) if count <= 2 * MOST_ROWS else [*range(MOST_ROWS), *range(count - MOST_ROWS, count)]


def value_working(model: Model, asked: Quantity, instances: Instances, values: Sequence[Num]) -> Iterator[Item]:
    yield EXPLANATION
    first = instances.quantities[0]
    if isinstance(first, Prob):
        over = variables(first.event)
        yield from _tables(model, over, first.given) if len(over) == 1 else _tables(model, (), first.joint.event)
    else:
        yield from (Step("evaluation", model.theorem(prob)) for prob in probabilities(first)[:MOST_LINES])
    yield from (Step("evaluation", model.theorem(term), final=True) for term in instances.quantities[:MOST_LINES])
    if instances.keys:
        name = ", ".join(map(str, instances.indices))
        yield Table([name, asked], [(instances.keys[at], cell(values[at])) for at in ends(len(values))])


def posterior_columns(model: Model, asked: Prob, posteriors: Sequence[Num]) -> dict[str, Sequence[Quantity | str]]:
    variable = asked.event.over
    columns: dict[str, Sequence[Quantity | str]] = {str(variable): list(map(key_of_case, variable.events))}
    if asked.given is OMEGA:
        return {**columns, "probability": posteriors}
    with suppress(TooWide, OutOfTime), time_limit(SECONDS):
        weights, whole = model.distribution.posterior(variable, OMEGA)
        evidence = model.distribution.value(Prob(asked.given))
        priors, joints = [Fraction(weight, whole) for weight in weights], [each.value * evidence for each in posteriors]
        columns["prior"] = list(map(number, priors))
        columns["likelihood"] = [
            number(joint / prior) if prior else "" for joint, prior in zip(joints, priors, strict=True)
        ]
        columns["joint"] = list(map(number, joints))
    return {**columns, "posterior": posteriors}


def posterior_working(model: Model, asked: Prob, columns: Mapping[str, Sequence[Quantity | str]]) -> Iterator[Item]:
    each, given = asked.args
    yield EXPLANATION
    yield from _tables(model, [each.over], given)
    yield from (
        Step("evaluation", model.theorem(Prob(case, given)), final=True) for case in each.over.events[:MOST_LINES]
    )
    heads: dict[str, Cell] = {
        "probability": asked,
        "prior": Text("prior {formula}", formula=Prob(each)),
        "likelihood": Text("likelihood {formula}", formula=Text("P(evidence | {hypothesis})", hypothesis=each)),
        "joint": Text("joint"),
        "posterior": Text("posterior"),
    }
    rows = [[cell(column[at]) for column in columns.values()] for at in ends(len(each.over.values))]
    yield Table([each, *(heads[name] for name in list(columns)[1:])], rows)


def _tables(model: Model, over: Sequence[Variable], given: Event) -> Iterator[Item]:
    """The tables that are multiplied, cut down to the evidence, and those that summing out each variable leaves."""
    network, mentioned = model.network, [*over, *variables(given)]
    if any(isinstance(variable, Draw) for variable in mentioned):
        yield Text(
            "The draws are counted by the multinomial or the hypergeometric formula, in each case of their condition."
        )
        return
    masks, involved = constraints(given).masks, ancestors(network.parents, mentioned)
    nodes = [node for node in network.parents if node in involved]
    yield Text("These {count} tables are multiplied, each cut down to what is observed.", count=len(nodes))
    yield Table([Text("table"), Text("entries")], [_factor(network, node, masks) for node in nodes])
    left: list[tuple[Variable, Sequence[Variable], Sequence[int], int]] = []

    def log(variable: Hashable, scope: Sequence[Hashable], values: Sequence[int]) -> None:
        if isinstance(variable, Variable) and len(values) > 1:
            left.append(
                (variable, [v for v in scope if isinstance(v, Variable)], values[: MOST_ENTRIES + 1], sum(values))
            )

    with suppress(TooWide, OutOfTime), time_limit(SECONDS):
        if over:
            network.relative([variable.proper for variable in over], given, log)
        else:
            network.joint((), constraints(given), log)
    if left:
        yield Text(
            "Each variable that is neither observed nor asked about is summed out in turn, which leaves a new table."
        )
        rows = [
            (
                variable,
                Joined(scope, Text(", ")) if scope else "",
                _listed([Fraction(value, whole or 1) for value in values]),
            )
            for variable, scope, values, whole in left
        ]
        heads = [Text("summed out"), Text("table over"), Text("entries, scaled to add up to 1")]
        yield Table(heads, [(name, Text("{items}", items=scope), entries) for name, scope, entries in rows])


def _factor(network: Network, node: Variable, masks: Mapping[Variable, int]) -> tuple[Cell, Cell]:
    scope, sizes, weights, _ = network.factors[node]
    *parents, own = (one_of(member, masks[member]) if member in masks else Each("", member) for member in scope)
    domains = [positions(masks[v]) if v in masks else range(len(v.values)) for v in scope]
    entries = []
    for chosen in islice(product(*domains), MOST_ENTRIES + 1):
        place = 0
        for size, position in zip(sizes, chosen, strict=True):
            place = place * size + position
        entries.append(Fraction(weights[place], network.scales[node]))
    return Prob(own, conjunction(parents)), _listed(entries)


def _listed(values: Sequence[Fraction]) -> str:
    shown = list(map(brief, values[:MOST_ENTRIES]))
    if any(text.startswith("≈") for text in shown):
        shown = ["≈ " * (at == 0) + rounded(value, 4) for at, value in enumerate(values[:MOST_ENTRIES])]
    return ", ".join([*shown, *["…"] * (len(values) > MOST_ENTRIES)])
