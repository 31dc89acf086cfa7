"""`least n:`, and the provisos of a formula: what is certified, and the lies that are not."""

import pytest

from bayes_sym import Problem
from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.unending import Continued
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import assume, combine
from bayes_sym.kernel.workspace import in_a_new_workspace
from bayes_sym.terms.arithmetic import ONE, ZERO, Num, Parameter, Relation, equation
from bayes_sym.terms.events import events
from bayes_sym.terms.quantities import P
from bayes_sym.terms.steps import LeastWhole, Whole
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import FirstToHold, Proof, Proofs, Step
from bayes_sym.verdict.facts import Fact, Facts
from bayes_sym.verdict.tasks import Ask
from bayes_sym.verdict.working import Line

n, p = Parameter("n"), Parameter("p")
FACTS = Facts([Fact(1, (Whole(n), n >= 1))])
TASK = Ask(LeastWhole(n, n * n > 5))


def at(value, other=1):
    return Points([(1, {})], {n: value, p: other})


def case(number, sign):
    return Relation(sign, Num(number) * Num(number), Num(5))


HONEST = [case(1, "<="), case(2, "<="), case(3, ">")]


@in_a_new_workspace
def test_the_first_n_that_holds():
    outcome = certify(FACTS, TASK, FirstToHold(list(map(combine, HONEST)), [], at(3)))
    assert (outcome.status, outcome.values, str(outcome.arguments[0].conclusion.claim)) == (
        "solved",
        (Num(3),),
        "least n = 3",
    )


@in_a_new_workspace
def test_lies_about_the_least():
    proofs = list(map(combine, HONEST))
    lies = [
        FirstToHold(proofs[1:], [], at(2)),
        FirstToHold(proofs[:2], [], at(2)),
        FirstToHold([], [], at(0)),
        FirstToHold([*proofs, combine(case(4, ">"))], [], at(4)),
        FirstToHold([*proofs[:2], assume(case(3, "<=")), combine(case(4, ">"))], [], at(4)),
        FirstToHold([combine(HONEST[0], [(0, assume(equation(n, Num(2))))]), *proofs[1:]], [], at(3)),
        FirstToHold(proofs, [], at(4)),
        FirstToHold(proofs[:1], [], at(1), is_never=True),
        FirstToHold([assume(n * n <= 5)], [], at(1), is_never=True),
    ]
    for lie in lies:
        with pytest.raises(Refusal):
            certify(FACTS, TASK, lie)


@in_a_new_workspace
def test_a_relation_that_never_holds():
    never = [combine(n >= 0, [(1, assume(n >= 1))])]
    assert certify(FACTS, Ask(LeastWhole(n, n < 0)), FirstToHold(never, [], at(1), is_never=True)).status == "undefined"
    with pytest.raises(Refusal):
        certify(FACTS, Ask(LeastWhole(n, n < 0)), FirstToHold(never, [], at(0), is_never=True))


@in_a_new_workspace
def test_a_proviso_leaves_out_only_a_few_values():
    def provided(proviso, witness):
        theorem = combine(equation(n - n, ZERO), [(0, assume(proviso))])
        return certify(FACTS, Ask(n - n), Proofs([Proof(theorem)], witness, provisos=[proviso])).assumes

    assert provided(n >= 2, at(2)) == (n >= 2,) and provided(n * n - n >= 2, at(2)) == (n * n - n >= 2,)
    assert provided(unequal := Relation("!=", p, ZERO), at(2)) == (unequal,)
    for proviso in [
        n >= n - 1,
        Relation("!=", P(events("A")[0]), ONE),
        equation(p, ONE),
        p >= 1,
        n <= 2,
        -n >= -2,
        Relation(">=", n, p),
        n >= 3,
    ]:
        with pytest.raises(Refusal):
            provided(proviso, at(2))


@in_a_new_workspace
def test_a_witness_goes_on_by_the_tables_of_the_facts():
    problem = Problem("chain: a", "P(a[n+1] | a[n]) = 1/2")
    facts, base = problem.facts_for(problem.sheet.parts[0], [])[0], at(1)
    assert facts.hold_in(Continued(base, (*facts.stated, *facts.chains)))
    assert not facts.hold_in(forged := Continued(base, facts.stated))
    assert not facts.hold_in(Continued(forged, (*facts.stated, *facts.chains)))
    assert not FACTS.hold_in(at(1 + ONE.value / 2))


@in_a_new_workspace
def test_the_working_is_checked_and_kept():
    step, never = Step("algebra", combine(HONEST[0])), [combine(n >= 0, [(1, assume(n >= 1))])]
    line, answer = Line("algebra", HONEST[0], number=0), Line("least", equation(TASK.quantity, Num(3)))
    (argument,) = certify(FACTS, TASK, FirstToHold(list(map(combine, HONEST)), [step], at(3))).arguments
    assert (argument.conclusion, argument.items) == (answer, (line, answer))
    (argument,) = certify(FACTS, Ask(LeastWhole(n, n < 0)), FirstToHold(never, [step], at(1), is_never=True)).arguments
    assert (argument.conclusion, argument.items) == (None, (line,))
