"""`inconsistent` and `undefined`: why a task has no witness."""

from collections.abc import Sequence
from contextlib import suppress

from ...derivation.answer import Answer, unknown
from ...derivation.steps import Item, Step
from ...kernel import certify
from ...kernel.certify import CONSTANTS
from ...kernel.polynomial import normal
from ...kernel.theorem import assume, hypotheses, meet
from ...language import Joined, Text
from ...lemmas.algebra import absurd, restate
from ...lemmas.guards import NotShown
from ...terms.events import variables
from ...terms.quantities import ZERO, Prob, parameters, probabilities
from ...terms.statements import Relation, Statement, equation
from ..general.premise import Proof
from ..general.prover import refute
from ..general.regions import TooLarge
from ..general.setting import components, only
from ..inquiry import Inquiry
from ..knowledge import Knowledge

MOST_EFFORT = 3
MOST_NAMED = 8
MOST_LINES_TO_THIN = 40


def impossible(inquiry: Inquiry) -> Answer:
    knowledge = inquiry.knowledge
    witness = Inquiry(knowledge, inquiry.terms, []).witness if inquiry.conditions else None
    if witness is None:
        if "conflict" not in knowledge.shared:
            knowledge.shared["conflict"] = _conflict(knowledge)
        if found := knowledge.shared["conflict"]:
            return _inconsistent(knowledge, *found)
        return unknown(Text("No distribution was found in which the facts hold, and no contradiction between them."))
    if (proof := null_condition(inquiry)) is None:
        return unknown(
            Text("No distribution was found in which the task has a meaning, and no proof that there is none.")
        )
    outcome = certify.undefined(
        knowledge.certified, inquiry.terms, proof.theorem, witness, inquiry.working(proof.items)
    )
    zeros = [
        equation(condition.left, ZERO) if condition.sign != ">=" else condition.negation
        for condition in inquiry.conditions
        if condition in outcome.conflict
    ]
    verdict = Text(
        "Undefined: the facts force {zeros}, and one cannot divide by that.", zeros=Joined(zeros, Text(" or "))
    )
    return Answer(outcome, proof.items, [verdict])


def null_condition(inquiry: Inquiry) -> Proof | None:
    """Falsehood, from the facts and the task's conditions."""
    for condition in inquiry.conditions:
        with suppress(NotShown):
            known = inquiry.plain_textbook.evaluate(condition.left)
            if known and normal(known.value).constant == 0 and condition.sign != ">=":
                nought = restate(equation(condition.left, ZERO), known.theorem)
                return Proof(meet(assume(condition), nought), known.working(set()))
    proof = _refuted(inquiry)
    if proof is None:
        return None
    # The task's conditions are only supposed here, so a line that leans on one is no consequence of the facts.
    facts = inquiry.knowledge.certified.statements
    return proof._replace(items=[_marked(item, facts) for item in proof.items])


def _marked(item: Item, facts: frozenset[Statement]) -> Item:
    return item._replace(supposed=True) if isinstance(item, Step) and not hypotheses(item.theorem) <= facts else item


def _refuted(inquiry: Inquiry, most_effort: int = MOST_EFFORT) -> Proof | None:
    with suppress(TooLarge, NotShown):
        system = inquiry.general.system([])
        if system.is_linear:
            return refute(system, 0) or refute(system, 0, exactly=True)
        return refute(system, most_effort)
    return None


def _clash_among(knowledge: Knowledge, statements: Sequence[Statement]) -> tuple[Inquiry, Proof] | None:
    inquiry = Inquiry(only(knowledge, statements), statements, [])
    inquiry.general.relevant, inquiry.general.others = list(statements), []
    proof = None if inquiry.witness else _refuted(inquiry)
    return proof and (inquiry, proof)


def _conflict(knowledge: Knowledge) -> tuple[Inquiry, Proof] | None:
    """A clash between lines of which none can be dropped."""
    for statement in knowledge.statements:
        if isinstance(statement, Relation) and not (
            probabilities(statement) or parameters(statement) or CONSTANTS.holds(statement)
        ):
            return _false_sum(knowledge, statement)
    found = next(filter(None, (_clash_among(knowledge, group) for group in _suspects(knowledge))), None)
    if found is None:
        return None
    lines = _lines(*found)
    for line in lines if 1 < len(lines) <= MOST_LINES_TO_THIN else ():
        kept = set(_lines(*found)) - {line}
        if line in _lines(*found):
            statements = [s for fact in knowledge.facts if fact.line in kept for s in fact.statements]
            found = _clash_among(knowledge, list(dict.fromkeys(statements))) or found
    return found


def _false_sum(knowledge: Knowledge, statement: Relation) -> tuple[Inquiry, Proof] | None:
    """A statement about numbers alone, such as a table's wrong total."""
    falsehood = absurd(knowledge.theorem(statement))
    if falsehood is None:
        return _clash_among(knowledge, [statement])
    inquiry, origin = Inquiry(only(knowledge, [statement]), [], []), knowledge.source[statement].origin
    reason = origin and Text("from {origins}", origins=origin)
    sums = [inquiry.textbook.evaluate(side) for side in statement.args]
    items: list[Item] = [step._replace(reason=reason) for known in sums if known for step in known.steps[-1:]]
    claim = Relation(
        statement.sign, *(known.value if known else side for known, side in zip(sums, statement.args, strict=True))
    )
    return inquiry, Proof(falsehood, [*items, Text("But it is false that {claim}.", claim=claim)])


def _suspects(knowledge: Knowledge) -> list[list[Statement]]:
    """Each group of related statements. In a large one, first the statements about one variable under one condition."""
    groups = []
    for group in components(knowledge):
        rows: dict[object, list[Statement]] = {}
        for statement in group if len(group) > MOST_LINES_TO_THIN else ():
            if isinstance(prob := statement.args[0], Prob):
                rows.setdefault((variables(prob.event), prob.given), []).append(statement)
        groups += [*rows.values(), group]
    return groups


def _lines(inquiry: Inquiry, proof: Proof) -> list[int]:
    return sorted({fact.line for claim in hypotheses(proof.theorem) if (fact := inquiry.knowledge.fact_of(claim))})


def _inconsistent(knowledge: Knowledge, inquiry: Inquiry, proof: Proof) -> Answer:
    outcome = certify.inconsistent(knowledge.certified, proof.theorem, inquiry.working(proof.items))
    lines = _lines(inquiry, proof)
    if len(lines) == 1:
        verdict = Text("Inconsistent: line {line} cannot hold.", line=lines[0])
    elif len(lines) == 2:
        verdict = Text("Inconsistent: lines {lines} cannot both hold.", lines=Joined(lines))
    else:
        verdict = Text("Inconsistent: lines {lines} cannot all hold.", lines=Joined(lines))
    clashing = [statement for statement in knowledge.statements if statement in outcome.conflict]
    named = [Text("They say that {facts}.", facts=Joined(clashing))] * (
        len(lines) > 1 and 0 < len(clashing) <= MOST_NAMED
    )
    return Answer(outcome, proof.items, [verdict, *named], conflict=lines)
