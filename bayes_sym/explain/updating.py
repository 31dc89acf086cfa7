"""An update: the first observation in full, the second as far as it shows why the table goes on alike, and the end."""

from collections.abc import Iterable, Iterator
from typing import cast

from ..kernel.theorem import signed
from ..language import Text
from ..terms.arithmetic import Relation, equation
from ..terms.draws import Trials
from ..terms.events import Event, conjunction
from ..terms.quantities import Prob
from ..terms.statements import Graph, Independence
from ..theory.tools.venn import both
from ..verdict.outcome import Outcome
from ..verdict.tasks import Update
from ..verdict.working import Argument, Checked, Line
from .evaluation import MOST_EVALUATED, TOO_LARGE, evaluated_lines
from .items import Piece, Shown
from .tables import update_table
from .working import Working, first_possible


def update_working(working: Working, outcome: Outcome, question: Update) -> Iterator[Piece]:
    cases, arguments, observations = question.hypothesis.cases, outcome.arguments, question.observations
    if outcome.model:
        yield TOO_LARGE
        yield Text("Each posterior is the next prior, and each likelihood is given all that came before.")
        yield update_table(outcome, cases)
        yield from evaluated_lines(outcome, (Prob(case, conjunction(observations)) for case in cases))
        return
    stages = [arguments[start : start + len(cases)] for start in range(0, len(arguments), len(cases))]
    for number, stage in enumerate(stages if working.is_full else stages[:2]):
        chosen = first_possible(stage)
        if number == 1:
            yield _why(_lines(chosen.items, 2), outcome, cases[stage.index(chosen)], *observations[:2])
        for argument in stage if working.is_full else [chosen]:
            yield from working.of_a_value(argument)
        for argument in stage:
            working.leave_out(argument)
    yield update_table(outcome, cases)
    if len(stages) > 2 and len(cases) <= MOST_EVALUATED and not working.is_full:
        yield from (Shown(cast(Line, each.conclusion)._replace(reason=None), True) for each in stages[-1])


def _lines(items: Iterable[Checked], depth: int) -> Iterator[Line]:
    for item in items:
        if isinstance(item, Line):
            yield from (item, *_lines(item.substeps, depth))
        elif isinstance(item, Argument) and depth:
            yield from _lines(item.items, depth - 1)


def _why(near: Iterable[Line], outcome: Outcome, case: Event, first: Event, second: Event) -> Text:
    likelihood = Prob(second, both(case, first))
    dropped = signed(equation(likelihood, Prob(second, case)))
    if any(isinstance(line.claim, Relation) and signed(line.claim) == dropped for line in near if not line.is_supposed):
        return Text(
            "This posterior is the next prior. As {second} is independent of {first} given {case}, "
            "its likelihood takes no account of what came before.",
            first=first,
            second=second,
            case=case,
        )
    if any(isinstance(fact, Independence | Graph | Trials) for fact in outcome.facts.stated):
        return Text("This posterior is the next prior.")
    return Text(
        "This posterior is the next prior. No independence is used: "
        "each likelihood is given all that came before, as in {likelihood}.",
        likelihood=likelihood,
    )
