"""A question about every value of a variable, such as P(Weather | run), and its table."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ... import limits
from ...derivation.steps import Cell, Item, Table
from ...kernel.theorem import Theorem
from ...language import InputError, Text
from ...lemmas.algebra import restate
from ...terms.events import OMEGA, Each, Event, Is
from ...terms.quantities import ONE, Num, Prob, Quantity, free_indices, instance
from ...terms.statements import equation
from ..textbook.known import Known
from ..textbook.solver import Textbook

MOST_WORKED = 4  # with more values than this, only the first is worked in print

Columns = dict[str, Sequence[Quantity | str]]


class Instances(NamedTuple):
    """The quantity for each way that its variables can go. With no variable there is one, and no key."""

    indices: Sequence[Each]
    cases: Sequence[tuple[Event, ...]]
    quantities: Sequence[Quantity]
    keys: Sequence[str]


def key_of_case(case: Event) -> str:
    return case.label if isinstance(case, Is) else str(case)


def instances_of(quantity: Quantity) -> Instances:
    indices = free_indices(quantity)
    if prod(len(each.over.cases) for each in indices) > limits.VALUES:
        raise InputError(Text("there are too many values"), Text("the limit is {limit}", limit=limits.VALUES))
    cases, quantities = list(product(*(each.over.cases for each in indices))), []
    for chosen in cases:
        term = quantity
        for each, case in zip(indices, chosen, strict=True):
            term = instance(term, each, case)
        quantities.append(term)
    return Instances(indices, cases, quantities, [", ".join(map(key_of_case, chosen)) for chosen in cases if chosen])


def tabulated(
    solver: Textbook, asked: Quantity, instances: Instances, found: Sequence[Known]
) -> tuple[list[Item], Columns]:
    """The working and the table, and the table's columns for a data frame."""
    name = ", ".join(str(each) for each in instances.indices)
    heads: list[Cell] = [instances.indices[0] if len(instances.indices) == 1 else name]
    is_posterior = isinstance(asked, Prob) and [asked.event] == instances.indices and asked.given is not OMEGA
    parts = _prior_times_likelihood(solver, asked, instances.quantities) if is_posterior else None
    shown: set[Known] = set()
    items: list[Item] = []
    for position, known in enumerate(found):
        is_worked = position == 0 or (parts is None and len(found) <= MOST_WORKED)
        working = known.working(shown)
        items += (
            working
            if is_worked
            else [step._replace(tabulated=step in known.steps or len(found) > MOST_WORKED) for step in working]
        )
    columns: dict[str, Sequence[Theorem | str]] = {"probability": [known.theorem for known in found]}
    foot: list[Cell] = []
    if parts is None:
        heads.append(asked)
    else:
        columns, evidence = {**parts[0], "posterior": columns["probability"]}, parts[1]
        hypothesis, given = asked.args
        heads += [
            Text("prior {formula}", formula=Prob(hypothesis)),
            Text("likelihood {formula}", formula=Prob(given, hypothesis)),
            Text("joint {formula}", formula=asked.joint),
            Text("posterior {formula}", formula=asked),
        ]
        foot = [Text("total"), ONE, "", Text("{claim}", claim=evidence.claim), ONE]
    rows = list(zip(instances.keys, *columns.values(), strict=True))
    values = {
        head: [cell if isinstance(cell, str) else cell.claim.right for cell in cells] for head, cells in columns.items()
    }
    return [*items, Table(heads, rows, foot)], {name: instances.keys, **values}


def _prior_times_likelihood(
    solver: Textbook, asked: Prob, posteriors: Sequence[Prob]
) -> tuple[dict[str, list[Theorem | str]], Theorem] | None:
    """The columns before the posterior's, and their total. A hypothesis of probability 0 has no likelihood."""
    evidence = solver.value(Prob(asked.given))
    columns: dict[str, list[Theorem | str]] = {"prior": [], "likelihood": [], "joint": []}
    if evidence is None:
        return None
    for posterior in posteriors:
        terms = Prob(posterior.event), Prob(asked.given, posterior.event), posterior.joint
        prior, likelihood, joint = map(solver.value, terms)
        if (
            prior is None
            or joint is None
            or (likelihood is None and not (isinstance(prior.value, Num) and prior.value.top == 0))
        ):
            return None
        columns["prior"].append(prior.as_value_of(terms[0]))
        columns["likelihood"].append(likelihood.as_value_of(terms[1]) if likelihood else "")
        columns["joint"].append(restate(equation(terms[2], _like(joint.value, evidence.value)), joint.theorem))
    return columns, evidence.as_value_of(Prob(asked.given))


def _like(value: Quantity, total: Quantity) -> Quantity:
    """A fraction over the total's denominator, so that the column visibly adds up."""
    if isinstance(value, Num) and isinstance(total, Num) and value.top and not (value.text or total.text):
        scaled = value.value * total.bottom
        return Num(int(scaled), total.bottom) if scaled.denominator == 1 else value
    return value
