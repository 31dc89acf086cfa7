"""`derive:` prints a theorem's own proof."""

from ...evaluator.network import ConditionalTable, Network
from ...kernel.theorem import assume, specialise
from ...terms.events import variables
from ...terms.statements import ForEvery
from ...theory.course import DERIVATIONS
from ...theory.tools.chain import Context
from ...theory.tools.guards import Guards
from ...verdict.evidence import Proofs
from ...verdict.tasks import Derive
from ...verdict.theorems import A_I, A_J, HYPOTHESES, THEOREMS, finite
from .query import Query


def from_the_definition(query: Query[Derive]) -> Proofs:
    _, statement, provided, _ = THEOREMS[query.question.theorem]
    guards = Guards()
    for assumed in map(assume, provided):
        is_general = isinstance(assumed.claim, ForEvery)
        for proviso in [specialise(assumed, each) for each in (A_I, A_J)] if is_general else [assumed]:
            guards.learn(proviso)
    proof = DERIVATIONS[query.question.theorem](statement.left, Context(guards))
    scope = dict.fromkeys([finite(HYPOTHESES), *(variable for claim in provided for variable in variables(claim))])
    uniform = Network({v: ConditionalTable((), [1] * len(v.values), len(v.values)) for v in scope}, {})
    return Proofs([proof], uniform, guards.for_lines([proof]))
