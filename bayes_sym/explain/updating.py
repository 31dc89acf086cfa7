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
from ..verdict.working import Argument, Line
from .evaluation import MOST_EVALUATED, TOO_LARGE, evaluated_lines
from .items import Piece, Shown
from .tables import update_table
from .working import Working, folded, own_lines


def update_working(outcome: Outcome, question: Update) -> Iterator[Piece]:
    cases, arguments, working = question.hypothesis.cases, outcome.arguments, Working()
    if outcome.model:
        yield TOO_LARGE
        yield Text("Each posterior is the next prior, and each likelihood is given all that came before.")
        yield update_table(outcome, cases)
        given = conjunction(question.observations)
        yield from evaluated_lines(outcome, (Prob(case, given) for case in cases))
        return
    ending = (
        [cast(Line, each.conclusion) for each in arguments[-len(cases) :]] if len(question.observations) > 2 else []
    )
    for position, argument in enumerate(arguments):
        pieces = [
            each for each in working.of_a_value(argument) if not (isinstance(each, Shown) and each.line in ending)
        ]
        if position == 0:
            yield from pieces
        elif position == len(cases):
            needed = [item for item in argument.items if isinstance(item, Argument)]
            near = [line for each in (argument, *needed) for line in own_lines(each)]
            yield _why(near, outcome, cases[0], *question.observations[:2])
            yield from folded(pieces, but=near)
        else:
            yield from folded(pieces)
    yield update_table(outcome, cases)
    yield from (Shown(line._replace(reason=None), True, len(cases) > MOST_EVALUATED) for line in ending)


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
