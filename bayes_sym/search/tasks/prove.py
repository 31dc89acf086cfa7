"""`prove:`"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...derivation.answer import TRIED, Answer, unknown
from ...derivation.steps import Item, Step, without_repeats
from ...kernel import axioms, certify
from ...kernel.evaluator import Distribution
from ...kernel.independence import defining_triples, graph_implies
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, combine, rewrite
from ...language import Joined, Text
from ...lemmas.graphoid import Triple
from ...problem.tasks import Prove
from ...terms.quantities import Num, Prob, parameters, probabilities
from ...terms.statements import Graph, Independence, Relation, Statement, equation
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..knowledge import Knowledge
from ..textbook.consequences import from_defining_equations
from ..textbook.graphoid import Graphoid
from ..textbook.unknowns import solved_for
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
        proof = _as_independence(inquiry, statement) or _by_parameters(inquiry, statement)
        yield statement, proof or decide(inquiry, statement)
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
    for triple in (Triple(*defining[:3]) for defining in triples):
        yield triple.equation, _from_stated(inquiry, graphoid, triple) or decide(inquiry, triple.equation)


def _from_stated(inquiry: Inquiry, graphoid: Graphoid, triple: Triple) -> Proof | None:
    """An independence, from those among the facts."""
    if split := inquiry.knowledge.split(*triple):
        theorem = axioms.independence(*split)
        at_once = Proof(theorem, [Step("independence", theorem, Text("independence"))])
        return from_defining_equations(split, triple.equation, inquiry.textbook) or at_once
    return graphoid.prove(triple)


def _as_independence(inquiry: Inquiry, goal: Relation) -> Proof | None:
    match goal.right.args:
        case (Prob(first, given), Prob(second)) if goal is (triple := Triple(first, second, given)).equation:
            return _from_stated(inquiry, Graphoid(inquiry.knowledge), triple)
    return None


def _by_parameters(inquiry: Inquiry, goal: Relation) -> Proof | None:
    """A claim about parameters alone, from the numbers that the facts make them."""
    fixed = [] if probabilities(goal) else [solved_for(inquiry, each, inquiry.example) for each in parameters(goal)]
    proofs = list(filter(None, fixed))
    if not proofs or len(proofs) < len(fixed):
        return None
    left, right = (rewrite(side, [proof.theorem for proof in proofs]) for side in goal.args)
    with suppress(Refusal):
        return Proof(combine(goal, [(1, left), (-1, right)]), [item for proof in proofs for item in proof.items])
    return None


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
