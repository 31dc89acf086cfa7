"""No outcome without the right claim, the right hypotheses and a witness that fits."""

from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import sympy
from built import assert_outcome, facts_of
from plain import eq, ne, refused
from verdict.given import HALF, NO_FACTS, A, B, even, proofs, same, witness, x, y

from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.reals import EPSILON, exact
from bayes_sym.kernel import axioms
from bayes_sym.kernel.theorem import assume, combine, conjoin, signed, specialise
from bayes_sym.terms.arithmetic import ONE, ZERO, Num
from bayes_sym.terms.events import OMEGA, Each, Family, Variable
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import ForEvery, Group, Independence
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import Bound, Bounds, Contradiction, Counterexample, Proof, Proofs, Step
from bayes_sym.verdict.tasks import Ask, Prove
from bayes_sym.verdict.theorems import finite

X = Variable("X", ["a", "b"])


def solving(facts, quantity, *evidence):
    return certify(facts, Ask(quantity), proofs(*evidence))


def proving(facts, statements, *evidence):
    return certify(facts, Prove(tuple(statements)), proofs(*evidence))


def refuting(facts, statements, counterexample):
    return certify(facts, Prove(tuple(statements)), Counterexample(counterexample))


def test_a_value_is_the_task_s_and_rests_on_facts():
    fact = eq(P(A), HALF)
    facts, given = facts_of(fact, P(A) >= HALF, eq(P(A), P(B))), assume(fact)
    assert_outcome(solving(facts, P(A), [given], even()), "solved", values=(HALF,), assumes=(), theorems=(given,))
    refused(solving, facts, P(B), [given], even())
    for claim in (P(A) >= HALF, eq(P(A), P(B)), signed(fact), eq(P(A), Num(1, 3))):
        refused(solving, facts, P(A), [assume(claim)], even())
    refused(solving, NO_FACTS, P(A), [given], even())
    refused(solving, NO_FACTS, x, [same(x)], even(x=1))
    refused(solving, facts, P(A), [SimpleNamespace(claim=fact)], even())


def test_each_value_is_that_of_its_label():
    facts = [eq(P(X.events[0]), Num(1, 3)), eq(P(X.events[1]), Num(2, 3))]
    theorems, example = list(map(assume, facts)), Points([(Fraction(1, 3), {X: 0}), (Fraction(2, 3), {})], {})
    outcome = solving(facts_of(*facts), P(X), theorems, example)
    assert (outcome.labels, outcome.values) == (("a", "b"), (Num(1, 3), Num(2, 3)))
    for others in (theorems[::-1], theorems[:1], theorems * 2, []):
        refused(solving, facts_of(*facts), P(X), others, example)


def test_a_formula_is_provided_that_its_denominators_are_not_zero():
    task, guards = y / x + 0, [assume(ne(x, 0))]
    proof = combine(eq(task, y / x))
    outcome = solving(NO_FACTS, task, [proof], even(x=1, y=1), guards)
    assert_outcome(outcome, "solved", values=(y / x,), assumes=(ne(x, 0),))
    assert solving(NO_FACTS, ZERO, [combine(eq(0, 0 / x))], even(x=1), guards).assumes == (ne(x, 0),)
    refused(solving, NO_FACTS, task, [proof], even(x=0, y=1), guards)
    refused(solving, NO_FACTS, task, [proof], even(x=1, y=1))


def test_an_aside_is_checked_like_a_value():
    facts = [eq(P(A), HALF), eq(P(B), HALF), eq(P(B), P(A)), P(B) > 0]

    def with_aside(theorem):
        return solving(facts_of(*facts), P(A), [assume(facts[0])], even(), [], [theorem])

    outcome = with_aside(assume(facts[1]))
    assert (outcome.value_of(P(B)), outcome.value_of(P(~B))) == (HALF, None)
    for theorem in (*map(assume, [eq(P(B), 7), *facts[2:]]), combine(eq(0 * P(A | ~B), 0))):
        refused(with_aside, theorem)


def test_a_witness_must_fit():
    facts, task, proof = facts_of(eq(P(A | B), HALF)), [ONE > 0], [combine(ONE > 0)]
    fits, misfit = even(), witness(1, 1, 2, 1)
    for _ in range(2):  # the second time, the facts remember what they have seen
        assert_outcome(proving(facts, task, proof, fits), "proved", assumes=())
        refused(proving, facts, task, proof, misfit)
    agreeable = SimpleNamespace(holds=lambda statement: True, is_family=False)
    for other in (witness(0, 1, 0, 1), even(x=exact(EPSILON)), agreeable, None):
        refused(proving, facts, task, proof, other)


def test_a_proof_is_of_the_task_and_rests_on_facts():
    task, facts = [P(A) > 0, P(B) > 0], facts_of(P(A) > 0, eq(P(A | B), HALF))
    theorems = list(map(assume, task))
    assert_outcome(proving(facts, task, theorems, even()), "proved", assumes=())
    refused(proving, facts, task, theorems[:1], even())
    refused(proving, facts_of(task[0]), task, theorems, even())


def test_the_task_s_own_conditions_are_assumed_only_when_used():
    possible = assume(P(B) > 0)
    proof = axioms.definition(P(A | B), possible)
    task = [proof.claim]
    assert proving(NO_FACTS, task, [proof], even(), [possible]).assumes == (P(B) > 0,)
    assert proving(facts_of(P(B) > 0), task, [proof], even()).assumes == ()
    refused(proving, NO_FACTS, task, [proof], witness(0, 1, 0, 1), [possible])
    refused(proving, NO_FACTS, [*task, P(B | A) >= 0], [proof], witness(0, 0, 1, 1), [possible])


def test_provisos_that_are_named_replace_the_task_s_own():
    proof, guard = same(P(A | B)), assume(P(B) > 0)
    evidence = Proofs([Proof(proof)], even(), [guard])
    assert certify(NO_FACTS, Prove((proof.claim,), (P(A) > 0, P(B) > 0)), evidence).assumes == (P(B) > 0,)
    refused(certify, NO_FACTS, Prove((proof.claim,), ()), evidence)
    refused(certify, NO_FACTS, Prove((proof.claim,), (P(B) > 0, P(B) > 1)), evidence)


def test_independence_is_proved_whole_or_by_its_equations():
    statement, product = Independence(OMEGA, Group(), Group(A), Group(B)), eq(P(A & B), P(A) * P(B))
    for fact in (statement, product):
        assert proving(facts_of(fact), [statement], [assume(fact)], even()).status == "proved"
    refused(proving, facts_of(product), [statement], [], even())


def test_a_general_proviso_needs_a_witness_too():
    family = Family("H", "k")
    cases, each, other = finite(family), Each("i", family), Each("j", family)
    both, one = (Points([(w, {cases: 0}), (1 - w, {cases: 1})], {}) for w in (Fraction(1, 2), 1))
    every, line = ForEvery(other, P(other) > 0), same(Sum(each, P(B | each)))

    def deriving(facts, provided, example, guard):
        return certify(facts, Prove((line.claim,), provided), proofs([line], example, [guard]))

    general = specialise(assume(every), each)
    assert_outcome(deriving(NO_FACTS, (every,), both, general), "proved", assumes=(every,))
    refused(deriving, NO_FACTS, (every,), one, general)
    refused(deriving, NO_FACTS, (), both, general)
    refused(deriving, facts_of(P(A) > 0), (every,), both, general)
    # That one member is possible gives no meaning to a sum over all of them.
    refused(deriving, NO_FACTS, (P(each) > 0,), both, assume(P(each) > 0))
    with_more = combine(P(each) > 0, [(1, assume(P(each) > 0)), (0, assume(ONE > 0))])
    refused(deriving, NO_FACTS, (P(each) > 0, ONE > 0), both, with_more)


def test_a_counterexample_fits_the_facts_and_fails_the_claim():
    claim, uneven = eq(P(A | B), P(B | A)), witness(1, 2, 1, 1)
    outcome = refuting(facts_of(P(A) > 0), [P(A) > 0, claim], uneven)
    assert_outcome(outcome, "refuted", "counterexample", witnesses=(uneven,), failing=claim)
    refused(refuting, NO_FACTS, [claim], even())
    refused(refuting, facts_of(eq(P(A), P(B))), [claim], uneven)
    refused(refuting, NO_FACTS, [claim], witness(0, 1, 0, 1))
    apart = Independence(OMEGA, Group(), Group(A), Group(B))
    assert refuting(NO_FACTS, [apart], uneven).failing is eq(P(A & B), P(A) * P(B))


def at(value):
    return even(x=exact(sympy.S(value)), y=0)


def bound(claim, value=None):
    return Bound(None if claim is None else Proof(assume(claim)), None if value is None else at(value))


def bounding(low, high, *facts, quantity=x, seen=("5/4", "7/4"), guards=()):
    claims = [end.proof.theorem.claim for end in (low, high) if end.proof]
    return certify(facts_of(*(facts or claims)), Ask(quantity), Bounds(0, low, high, map(at, seen), guards))


def test_bounds_are_reached_or_approached_or_absent():
    low, high = bound(x >= 1, 1), bound(x <= 2, 2)
    outcome = bounding(low, high)
    assert_outcome(outcome, "bounded", bounds=(x >= 1, x <= 2), reached=[True, True], assumes=(), position=0)
    assert outcome.witnesses == (low.witness, high.witness)
    assert [argument.conclusion.claim for argument in outcome.arguments] == [x >= 1, x <= 2]
    strict = bounding(bound(x > 1, 1 + EPSILON), bound(x < 2, 2 - EPSILON))
    assert (strict.bounds, strict.reached) == ((x > 1, x < 2), [False, False])
    assert bounding(low, bound(None, 1 / EPSILON)).bounds == (x >= 1, None)
    assert bounding(bound(None, -1 / EPSILON), high).reached == [False, True]
    ends = bound(None, -EPSILON), bound(None, EPSILON)
    assert bounding(*ends, quantity=1 / x).bounds == (None, None)
    refused(partial(bounding, quantity=1 / x), bound(None, 0), ends[1])
    refused(partial(bounding, quantity=1 / x, seen=(0, 1)), *ends)


def test_a_bound_may_assume_the_quantity_s_conditions():
    quantity, nonzero = 0 / x + x, assume(ne(x, 0))
    low = Bound(Proof(combine(quantity >= 1, [(1, assume(x >= 1))])), at(1))
    assert bounding(low, bound(None), x >= 1, quantity=quantity, guards=[nonzero]).assumes == (nonzero.claim,)
    inverse = Bound(Proof(combine(quantity >= 0, [(1, assume(x >= 0))])), at(0))
    refused(partial(bounding, quantity=quantity, guards=[nonzero]), inverse, bound(None), x >= 0)


def test_a_bound_that_is_not_tight_fails():
    high = bound(x <= 2, 2)
    for low in (
        bound(x >= 1, 2),
        bound(x >= 1, 1 + EPSILON),
        bound(x > 1, 2 - EPSILON),
        bound(None, 1),
        bound(None, -1 - EPSILON),
        bound(x <= 2, 2),
        bound(ne(x, 0), 0 + EPSILON),
        bound(x + 0 >= 1, 1),
        bound(x >= 2 * P(A), 1),
        bound(x >= 2 * P(A)),
        bound(x >= x, 1),
        Bound(Proof(assume(x >= 1)), even(x=1, y=exact(EPSILON))),
    ):
        refused(bounding, low, high)
    refused(bounding, bound(None, 1 / EPSILON), bound(None, 1 / EPSILON))
    refused(bounding, bound(x > 1, 1 / EPSILON), bound(None, 1 / EPSILON))
    for facts in ([x >= 1], [x <= 2], [x >= 1, x <= 2, x > 1]):
        refused(bounding, bound(x >= 1, 1), high, *facts)
    refused(bounding, bound(signed(x >= 1), 1), high, x >= 1, x <= 2)


def test_a_value_that_is_fixed_has_no_bounds():
    refused(partial(bounding, seen=(2, 2)), bound(x >= 2, 2), bound(x <= 2, 2))
    refused(partial(bounding, seen=(2, 3)), bound(x >= 2, 2), bound(x <= 2, 2))


def test_bounds_that_may_not_be_the_best_are_no_answer():
    for low, high in [(bound(x >= 0), bound(x <= 2, 2)), (bound(x >= 0, 0), bound(x <= 2))]:
        outcome = bounding(low, high)
        assert_outcome(outcome, "unknown", None, cause="bounds", bounds=(x >= 0, x <= 2))
        assert [example.value(x) for example in outcome.witnesses] == [Fraction(5, 4), Fraction(7, 4)]


def test_bounds_are_on_the_value_at_their_position():
    ends = [Points([(1, {X: position})], {}) for position in (0, 1)]
    evidence = Bounds(1, Bound(Proof(axioms.nonnegative(X.events[1])), ends[0]), Bound(None, None), ends)
    assert certify(NO_FACTS, Ask(P(X)), evidence).position == 1
    refused(certify, NO_FACTS, Ask(P(X)), evidence._replace(position=0))


def contradicting(facts, quantity, falsehood, example=None, items=(), guards=()):
    return certify(facts, Ask(quantity), Contradiction(Proof(falsehood, items), example, guards))


def test_inconsistent_facts_give_falsehood_by_themselves():
    absurd, facts = conjoin(assume(x > 0), assume(x < 0)), facts_of(x > 0, y > 0, x < 0)
    assert_outcome(contradicting(facts, x, absurd), "inconsistent", conflict={x > 0, x < 0}, conflict_lines=(1, 3))
    refused(contradicting, facts_of(x > 0), x, absurd)
    refused(contradicting, facts, x, assume(x > 0))
    refused(contradicting, facts, x, absurd, None, [Step("algebra", same(1 / y))])
    (argument,) = contradicting(facts, x, absurd, None, [Step("algebra", same(1 / y))], [assume(y > 0)]).arguments
    assert argument.conclusion is None and len(argument.items) == 1


def test_an_undefined_task_has_facts_that_can_hold():
    facts, null = facts_of(eq(P(B), 0), P(A) > 0), witness(0, 1, 0, 1)
    absurd = conjoin(assume(P(B) > 0), assume(eq(P(B), 0)))
    assert_outcome(contradicting(facts, P(A | B), absurd, null), "undefined", conflict={P(B) > 0})
    refused(contradicting, facts, P(B | A), absurd, null)
    refused(contradicting, facts, P(A | B), absurd, even())
    refused(contradicting, facts, P(A | B), assume(P(B) > 0), null)
    refused(contradicting, facts, P(A | B), absurd, null, [Step("algebra", assume(P(B) > 0))])
    line, guard = Step("algebra", same(1 / (2 * P(A)))), combine(2 * P(A) > 0, [(2, assume(P(A) > 0))])
    outcome = contradicting(facts, P(A | B), absurd, null, [line], [guard])
    assert outcome.theorems == (line.theorem,) and outcome.arguments[0].conclusion is None
    assert [item.claim for item in outcome.arguments[0].items] == [line.theorem.claim]


def test_the_working_beside_a_counterexample_is_checked():
    fact, claim = eq(P(A | B), HALF), Prove((P(A | B) > HALF,))
    conditional = Proof(same(P(A | B)))
    outcome = certify(facts_of(fact), claim, Counterexample(even(), [Proof(assume(fact))]))
    assert (outcome.status, outcome.by, outcome.arguments[0].conclusion.claim) == ("refuted", "counterexample", fact)
    guarded = certify(NO_FACTS, claim, Counterexample(even(), [conditional], [assume(P(B) > 0)]))
    assert guarded.assumes == (P(B) > 0,)
    for evidence in (Counterexample(even(), [Proof(assume(fact))]), Counterexample(even(), [conditional])):
        refused(certify, NO_FACTS, claim, evidence)
