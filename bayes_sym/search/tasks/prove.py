"""`prove:`"""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...derivation.answer import TRIED, Answer, unknown
from ...derivation.steps import Item, Step, without_repeats
from ...kernel import axioms, certify
from ...kernel.evaluator import Distribution
from ...kernel.independence import defining_triples, graph_implies, product_equation
from ...kernel.theorem import Theorem
from ...language import Joined, Text
from ...lemmas.graphoid import Triple
from ...problem.tasks import Prove
from ...terms.quantities import Num
from ...terms.statements import Graph, Independence, Relation, Statement, equation
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..knowledge import Knowledge
from ..textbook.consequences import from_defining_equations
from ..textbook.graphoid import Graphoid
from .counterexample import as_facts, as_value, both_sides, shown
from .separation import separated

MOST_EQUATIONS = 2000
MOST_SHOWN = 4  # of the equations that make up an independence
MOST_LINES = 10
LIKEWISE = Text("The other equations follow in the same way.")


def is_separated(knowledge: Knowledge, question: Prove) -> bool:
    graphs = [structure for structure in knowledge.structures if isinstance(structure, Graph)]
    claim = question.statements[0]
    return isinstance(claim, Independence) and any(graph_implies(graph.parents, claim) for graph in graphs)


def prove(inquiry: Inquiry, statements: Sequence[Statement], witness: Distribution) -> Answer:
    theorems: list[Theorem] = []
    items: list[Item] = []
    undecided = None
    for statement in statements:
        start = len(items)
        for position, (goal, found) in enumerate(_attempts(inquiry, statement)):
            if isinstance(found, Distribution):
                return _refuted(inquiry, statements, goal, found)
            if found is None:
                undecided = undecided or goal
                continue
            theorems.append(found.theorem)
            if position < MOST_SHOWN and len(items) - start < MOST_LINES:
                items += found.concluded()
            elif items[-1] is not LIKEWISE:
                items.append(LIKEWISE)
    if undecided is not None:
        return unknown(Text("Neither a proof nor a counterexample was found for {claim}.", claim=undecided), TRIED)
    items = without_repeats(items) or [Text("There is nothing to show: one of these can go only one way.")]
    outcome = certify.proved(
        inquiry.knowledge.certified, statements, theorems, witness, inquiry.working(items, *theorems)
    )
    is_said = isinstance(items[-1], Step) and [items[-1].theorem.claim] == list(statements)
    return Answer(outcome, items, [Text("Proved.") if is_said else Text("Proved: {claim}.", claim=Joined(statements))])


def _attempts(inquiry: Inquiry, statement: Statement) -> Iterator[tuple[Statement, Proof | Distribution | None]]:
    """What has to be shown for a statement, each with what was found."""
    if not isinstance(statement, Independence):
        yield statement, decide(inquiry, statement)
        return
    if statement in inquiry.knowledge.source:
        theorem = inquiry.knowledge.theorem(statement)
        yield statement, Proof(theorem, [Step("independence", theorem, Text("given"))])
        return
    if found := separated(inquiry, statement):
        yield statement, Proof(*found)
        return
    triples = list(islice(defining_triples(statement), MOST_EQUATIONS))
    if len(triples) == MOST_EQUATIONS:
        yield statement, next((w for w in inquiry.direct_witnesses() if not w.holds(statement)), None)
        return
    graphoid = Graphoid(inquiry.knowledge)
    for first, second, given, _ in triples:
        goal = product_equation(first, second, given)
        if split := inquiry.knowledge.split(first, second, given):
            theorem = axioms.independence(*split)
            at_once = Proof(theorem, [Step("independence", theorem, Text("independence"))])
            yield goal, from_defining_equations(split, goal, inquiry.textbook) or at_once
        else:
            yield goal, graphoid.prove(Triple(first, second, given)) or decide(inquiry, goal)


def _refuted(inquiry: Inquiry, statements: Sequence[Statement], goal: Statement, witness: Distribution) -> Answer:
    outcome = certify.refuted(inquiry.knowledge.certified, statements, witness)
    facts = as_facts(inquiry, witness, [goal, *statements])
    verdict: list[Item] = [Text("Refuted. This distribution satisfies the facts, and not the claim:"), *shown(facts)]
    if isinstance(goal, Relation) and goal not in statements:
        left, right = (equation(side, as_value(witness.value(side))) for side in goal.args)
        verdict.append(Text("Here {left}, but {right}.", left=left, right=right))
    elif isinstance(goal, Relation) and not all(isinstance(side, Num) for side in goal.args):
        verdict.append(both_sides(witness, *goal.args))
    return Answer(outcome, [], verdict, counterexample=facts or [goal.negation])
