"""Whether a task is about things that the facts mention."""

import re

from ...language import InputError, Text
from ...terms.arithmetic import Parameter
from ...terms.draws import source_of
from ...terms.events import Variable, variables
from ...terms.quantities import parameters
from ...terms.steps import ChainStep
from ...verdict.tasks import Ask, Prove, Task, Update
from ..syntax.line import suggestion
from .scope import Scope
from .slips import is_stray, what_was_meant


def require_stated(task: Task, scope: Scope) -> None:
    """A `= ?` about something that no fact mentions is far more likely a slip than a question."""
    asked: list[Variable | Parameter]
    if isinstance(task.question, Prove):
        # A claim may be about any event and any number, but a word that it has just once is a slip.
        letters = (parameter for term in task.question.terms for parameter in parameters(term))
        asked = [parameter for parameter in letters if is_stray(parameter.name, scope)]
    elif isinstance(task.question, Ask | Update):
        asked = [source_of(variable) for term in task.question.terms for variable in variables(term)]
        asked += (parameter for term in task.question.terms for parameter in parameters(term))
    else:
        return
    for thing in asked:
        is_a_step = isinstance(thing, ChainStep) or thing.name in scope.wholes
        if not is_a_step and thing not in scope.stated and not any(source.has(thing) for source in scope.sources):
            place, found = task.place, re.search(rf"(?<!\w){re.escape(thing.name)}(?!\w)", task.text)
            if place and found:
                place = place._replace(column=place.column + found.start())
            meant = what_was_meant(thing.name, scope)
            hint = Text("did you mean {name}?", name=meant) if meant else suggestion(thing.name, scope.names)
            hint = hint or Text("state a fact about it first")
            raise InputError(Text("no fact or declaration mentions {name}", name=thing.name), hint, place)
