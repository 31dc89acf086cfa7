"""The verdict on `least n:`."""

from ..clock import tick
from ..kernel.refusal import Refusal
from ..kernel.theorem import genuine, hypotheses
from ..terms.arithmetic import ONE, Num, Relation, equation
from ..terms.steps import LeastWhole, with_letter
from .evidence import FirstToHold
from .facts import Facts
from .proofs import Verdict, checked_working, require_witness
from .working import Argument, Line, Scope


def least(facts: Facts, task: LeastWhole, evidence: FirstToHold) -> Verdict:
    """The relation fails at 1, 2, … and then holds. Or else it fails at every n."""
    letter, relation, cases = task.letter, task.relation, tuple(map(genuine, evidence.cases))
    scope = Scope(facts, [], evidence.guards)
    items = tuple(map(scope.item, evidence.items))
    if evidence.is_never:
        if [scope.take(case) for case in cases] != [relation.negation]:
            raise Refusal(f"a proof that {relation.negation}", list(cases))
        require_witness(facts, [], evidence.witness)
        return "undefined", {**checked_working(scope, []), "arguments": (Argument(None, items),)}
    for number, case in enumerate(cases, 1):
        tick()
        wanted = with_letter(relation if number == len(cases) else relation.negation, letter, Num(number))
        if case.claim is not wanted or hypotheses(case) - facts.assumable - {equation(letter, Num(number))}:
            raise Refusal(f"a proof that {wanted}", case)
    value = Num(len(cases))
    require_witness(facts, [Relation(">=", letter, ONE), equation(letter, value), relation], evidence.witness)
    answer = Line("least", equation(task, value))
    return "solved", {
        **checked_working(scope, []),
        "arguments": (Argument(answer, (*items, answer)),),
        "values": (value,),
    }
