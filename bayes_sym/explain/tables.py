"""The table of a question about every value, as a page shows it and as columns for a data frame."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeGuard

from ..clock import DEFAULT_TIMEOUT, OutOfTime, time_limit
from ..evaluator.elimination import TooWide
from ..language import Joined, Run, Text
from ..terms.arithmetic import ONE, ZERO, Add, Num, Quantity, equation, number
from ..terms.events import OMEGA, Event, Not, conjuncts, variables
from ..terms.means import Moment
from ..terms.numerals import exact_decimal, fraction_text, read_numeral, rounded
from ..terms.quantities import Prob
from ..terms.random_numbers import Tabulated
from ..theory.tools.writing import in_decimals, in_fractions, in_one_style, over_one_denominator
from ..verdict.effects import Effect, effects
from ..verdict.outcome import Outcome
from ..verdict.tasks import BayesTerms, Update, indices_of, posterior_of
from .items import Cell, Table

MOST_ROWS = 50  # at each end
MOST_COMMON = 10_000  # denominator
LONGEST_BOTTOM = 10**15  # of a fraction in a cell
MOST_IN_A_HEAD = 3  # parts of the evidence

Columns = dict[str, Sequence[Quantity | str | None]]


def ends(count: int) -> Sequence[int]:
    """The places of the rows to work out. A page leaves out the middle of a long table anyway."""
    return range(count) if count <= 2 * MOST_ROWS else [*range(MOST_ROWS), *range(count - MOST_ROWS, count)]


def brief(value: Fraction) -> str:
    """Exact if that is short. The exact value is in the result."""
    if (decimal := exact_decimal(value, 6)) is not None:
        return decimal
    return fraction_text(value) if value.denominator < 1000 else f"≈ {rounded(value, 4)}"


def _is_long(value: Quantity | None) -> TypeGuard[Num]:
    return isinstance(value, Num) and value.bottom >= 10**5


def _cell(outcome: Outcome, value: Quantity | None) -> Cell:
    if _is_long(value) and (outcome.model or value.bottom >= LONGEST_BOTTOM):
        return brief(value.value)
    return "" if value is None else value


def bayes_rows(outcome: Outcome, wanted: Iterable[int]) -> list[Effect]:
    """For a posterior, if its prior times its likelihood is known. A case of probability 0 has no likelihood."""
    hypothesis, given = posterior_of(outcome.question) or (OMEGA, OMEGA)
    # A condition on the number itself, as in P(X | X ≥ 1), only cuts its table down.
    if given is OMEGA or (
        isinstance(hypothesis, Tabulated)
        and variables(given) == variables(hypothesis)
        and hypothesis.number in given.parts
    ):
        return []
    with suppress(TooWide, OutOfTime), time_limit(DEFAULT_TIMEOUT):
        rows = list(effects(outcome, wanted))
        for row in rows:
            if any(entry is None for entry in (row.prior, row.joint, row.evidence)):
                return []
            if row.likelihood is None and not (isinstance(row.prior, Num) and row.prior.top == 0):
                return []
        return _beside_decimals(rows) if outcome.model else _over_one_denominator(_in_one_style(rows))
    return []


def _beside_decimals(rows: list[Effect]) -> list[Effect]:
    """Where long fractions are shown as decimals, the priors are too."""
    if not any(_is_long(row.joint) for row in rows):
        return rows
    return [row._replace(prior=in_decimals(row.prior) if row.prior is not None else None) for row in rows]


def _in_one_style(rows: list[Effect]) -> list[Effect]:
    """The numbers that are multiplied, and their products."""
    numerals = [each for row in rows for each in (row.prior, row.likelihood, row.joint) if isinstance(each, Num)]
    if len(numerals) < 2:
        return rows
    styled: dict[Quantity | None, Quantity] = dict(zip(numerals, in_one_style(Add(*numerals)).parts, strict=True))
    if any(isinstance(row.posterior, Num) and row.posterior.bottom > 1 and not row.posterior.text for row in rows):
        rows = [row._replace(posterior=in_fractions(row.posterior)) for row in rows]
    return [
        row._replace(
            prior=styled.get(row.prior, row.prior),
            likelihood=styled.get(row.likelihood, row.likelihood),
            joint=styled.get(row.joint, row.joint),
        )
        for row in rows
    ]


def _over_one_denominator(rows: list[Effect]) -> list[Effect]:
    """So that the column of joint probabilities visibly adds up."""
    fractions = [row.joint for row in rows if isinstance(row.joint, Num) and not row.joint.text]
    if len(fractions) < len(rows):
        return rows
    alike = over_one_denominator(fractions, MOST_COMMON)
    return [row._replace(joint=alike.get(own, own)) for row, own in zip(rows, fractions, strict=True)]


def _label(label: str) -> Cell:
    """A negative number or a fraction is typeset as one."""
    value = read_numeral(label) if label.startswith("-") or "/" in label else None
    return label if value is None else number(value, label if "." in label else "")


def value_table(outcome: Outcome, asked: Quantity, rows: Sequence[Effect]) -> Table:
    indices = indices_of(outcome.question)
    name: Cell = indices[0] if len(indices) == 1 else Run(Joined(indices, Text(", ")))
    if not (rows and isinstance(asked, Prob)):
        places: Sequence[int] = range(len(outcome.values))
        if isinstance(asked, Prob) and isinstance(indices[0].over, Tabulated) and asked.event is indices[0]:
            places = [at for at in places if outcome.values[at] is not ZERO]  # no line has listed its values
        body = [
            (_label(outcome.labels[places[at]]), _cell(outcome, outcome.values[places[at]])) for at in ends(len(places))
        ]
        return Table([name, asked], body, answers=1)
    terms = BayesTerms.of(*asked.parts)
    heads = [name, Text("prior {formula}", formula=terms.prior)]
    whole = _cell(outcome, rows[0].evidence)
    if len(conjuncts(asked.given)) <= MOST_IN_A_HEAD:
        heads += [
            Text("likelihood {formula}", formula=terms.likelihood),
            Text("joint {formula}", formula=terms.joint),
            Text("posterior {formula}", formula=asked),
        ]
        if isinstance(whole, Quantity):
            whole = Text("{claim}", claim=equation(terms.evidence, whole))
    else:
        likelihood = Text("P(evidence | {hypothesis})", hypothesis=asked.event)
        heads += [Text("likelihood {formula}", formula=likelihood), Text("joint"), Text("posterior")]
    hypotheses = (posterior_of(outcome.question) or (OMEGA,))[0].cases if len(rows) <= MOST_ROWS else ()
    # A letter, or an event and its complement, is set as it is in the working.
    names = {str(case): case for case in hypotheses if len(str(case)) == 1 or isinstance(hypotheses[-1], Not)}
    cells = [
        [
            names.get(row.label, row.label),
            *(_cell(outcome, entry) for entry in (row.prior, row.likelihood, row.joint, row.posterior)),
        ]
        for row in rows
    ]
    return Table(heads, cells, [Text("total"), ONE, "", whole, ONE], answers=4)


def update_table(outcome: Outcome, cases: Sequence[Event]) -> Table:
    """Of two cases, one says it all."""
    is_binary, count = len(cases) == 2, len(outcome.values)
    heads: list[Cell] = [Text("observation")]
    heads += [Text("prior of {case}", case=cases[0])] if is_binary else [Text("hypothesis"), Text("prior")]
    heads += [Text("likelihood"), Text("evidence"), Text("factor"), Text("posterior"), Text("effect")]
    wanted, body = [2 * at for at in ends(count // 2)] if is_binary else ends(count), []
    for position, row in zip(wanted, effects(outcome, wanted), strict=True):
        names = [row.observation] if is_binary else [row.observation, cases[position % len(cases)]]
        entries = (row.prior, row.likelihood, row.evidence, row.factor, row.posterior)
        body.append([*names, *(_cell(outcome, entry) for entry in entries), _in_a_word(row.factor)])
    return Table(heads, body, answers=len(heads) - 2)


def _in_a_word(factor: Quantity | None) -> Cell:
    if not isinstance(factor, Num):
        return ""
    if factor.value in (0, 1):
        return Text("no change") if factor.value else Text("rules out")
    return Text("strengthens") if factor.value > 1 else Text("weakens")


def columns_of(outcome: Outcome) -> Columns:
    if outcome.status != "solved" or not outcome.labels:
        return {}
    every, columns = range(len(outcome.values)), Columns()
    if isinstance(outcome.question, Update):
        rows, names = list(effects(outcome, every)), ["prior", "likelihood", "evidence", "factor", "posterior"]
        columns |= {"observation": [str(row.observation) for row in rows], "hypothesis": [row.label for row in rows]}
    else:
        rows, names = bayes_rows(outcome, every), ["prior", "likelihood", "joint", "posterior"]
        columns[", ".join(map(str, indices_of(outcome.question)))] = outcome.labels
    if not rows:
        return {**columns, "value" if isinstance(outcome.quantities[0], Moment) else "probability": outcome.values}
    return columns | {name: [getattr(row, name) for row in rows] for name in names}
