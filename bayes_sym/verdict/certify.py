"""The only maker of outcomes. `assume` alone proves anything, so a theorem is not yet an answer.

`certify` takes the facts and the question as they were read, and nothing but evidence from the search. It checks that
each claim is the question's, that each hypothesis is a fact or one of the question's own conditions, that every line to
be printed has a meaning, and that a witness shows that the facts can hold.
"""

from ..evaluator.belief import Belief
from ..kernel.refusal import Refusal
from ..terms.statements import own_conditions
from ..terms.steps import LeastWhole
from .chains import checked_chain
from .evaluation import by_belief, by_evaluation, by_formulas
from .evidence import Bounds, Contradiction, Counterexample, Evaluation, Evidence, FirstToHold, NotFound, Proofs, Steps
from .facts import Facts
from .least import least
from .outcome import Outcome, admit_outcome
from .proofs import Verdict, bounded, contradicted, proved, refuted, solved
from .tasks import Ask, Check, Derive, Latest, Prove, Question, Update, quantities_of
from .theorems import THEOREMS


def certify(facts: Facts, question: Question, evidence: Evidence) -> Outcome:
    if isinstance(question, Derive):
        facts = Facts()
    status, details = _verdict(facts, question, evidence)
    return admit_outcome(facts, question, status, **details)


def _verdict(facts: Facts, question: Question, evidence: Evidence) -> Verdict:
    match question, evidence:
        case _, NotFound(cause, position):
            return "unknown", {"cause": cause, "position": position}
        case Ask(), Evaluation(network, formulas) if formulas:
            return by_formulas(facts, question, network, formulas)
        case Ask() | Prove() | Update(), Evaluation(network):
            return by_evaluation(facts, question, network)
        case Ask(LeastWhole() as task), FirstToHold():
            return least(facts, task, evidence)
        case Latest(), Belief():
            return by_belief(facts, question, evidence)
        case Ask() | Update(), Proofs():
            return solved(facts, quantities_of(question), evidence)
        case Ask() | Update(), Bounds(position):
            return bounded(facts, quantities_of(question)[position], evidence)
        case Prove(statements, provided), Proofs():
            return proved(facts, statements, own_conditions(statements) if provided is None else provided, evidence)
        case Derive(name), Proofs():
            return proved(facts, [THEOREMS[name].statement], THEOREMS[name].provided, evidence)
        case Prove(statements, None), Counterexample():
            return refuted(facts, statements, evidence)
        case Check(), Steps():
            return checked_chain(facts, question, evidence)
        case Ask() | Update(), Contradiction():
            return contradicted(facts, quantities_of(question), evidence)
        case Prove(statements, None), Contradiction():
            return contradicted(facts, statements, evidence)
        case Check(start), Contradiction():
            return contradicted(facts, [start], evidence)
    raise Refusal(f"evidence about {type(question).__name__}", type(evidence).__name__)
