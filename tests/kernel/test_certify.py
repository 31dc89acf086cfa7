"""No outcome without the right claim, the right hypotheses, a meaning for every line and a witness that fits."""

from fractions import Fraction

import pytest
import sympy
from kernel.built import assert_outcome
from kernel.plain import eq, ne, refused

from bayes_sym.kernel import axioms, certify
from bayes_sym.kernel.certify import Bound, Facts, Outcome, Working
from bayes_sym.kernel.evaluator import Points
from bayes_sym.kernel.reals import EPSILON, exact
from bayes_sym.kernel.theorem import assume, combine, meet, rewrite, signed, specialise
from bayes_sym.terms.events import OMEGA, Each, Family, events
from bayes_sym.terms.quantities import ONE, ZERO, Num, P, Parameter, Sqrt, Sum
from bayes_sym.terms.statements import ForEvery, Group, Independence

A, B = events("A B")
x, y = Parameter("x"), Parameter("y")
HALF, NO_FACTS, NOTHING = Num(1, 2), Facts([]), Working()
FAMILY = Family("H", "k")
H_I, H_J = Each("i", FAMILY), Each("j", FAMILY)


def witness(*weights, **parameters):
    """Weights for A and B, A alone, B alone and neither."""
    outcomes = [{A.variable: a, B.variable: b} for a in (0, 1) for b in (0, 1)]
    points = [(Fraction(weight, sum(weights)), outcome) for weight, outcome in zip(weights, outcomes, strict=True)]
    return Points(points, {Parameter(name): value for name, value in parameters.items()})


def even(**parameters):
    return witness(1, 1, 1, 1, **parameters)


def same(quantity):
    return combine(eq(quantity, quantity))


def test_only_certify_makes_an_outcome():
    refused(Outcome)
    refused(type, "Mine", (Outcome,), {})
    refused(setattr, certify.refuted(NO_FACTS, [P(A) > 1], even()), "status", "proved")


def test_what_an_outcome_does_not_have_is_empty():
    outcome = certify.inconsistent(Facts([x > 0, x < 0]), meet(assume(x > 0), assume(x < 0)), NOTHING)
    assert (outcome.assumes, outcome.values, outcome.bounds, outcome.reached) == ((), (), (), ())
    assert outcome.counterexample is None and certify.refuted(NO_FACTS, [P(A) > 1], even()).conflict == set()


def test_a_probability_is_no_constant():
    refused(certify.CONSTANTS.value, P(A))


def test_a_value_is_the_task_s_and_rests_on_facts():
    fact = eq(P(A), HALF)
    facts, given = Facts([fact, P(A) >= HALF, eq(P(A), P(B))]), assume(fact)
    assert_outcome(certify.solved(facts, [P(A)], [given], even(), NOTHING), "solved", values=(HALF,), assumes=())
    refused(certify.solved, facts, [P(B)], [given], even(), NOTHING)
    for claim in (P(A) >= HALF, eq(P(A), P(B)), signed(fact), eq(P(A), Num(1, 3))):
        refused(certify.solved, facts, [P(A)], [assume(claim)], even(), NOTHING)
    refused(certify.solved, NO_FACTS, [P(A)], iter([given]), even(), NOTHING)
    refused(certify.solved, NO_FACTS, [x], [same(x)], even(x=1), NOTHING)


def test_every_task_needs_its_theorem():
    with pytest.raises(ValueError, match="shorter"):
        certify.solved(NO_FACTS, [P(A)], [], even(), NOTHING)


def test_a_formula_is_provided_that_its_denominators_are_not_zero():
    task, nonzero = y / x + 0, assume(ne(x, 0))
    proof, guarded = combine(eq(task, y / x)), Working(guards=[nonzero])
    outcome = certify.solved(NO_FACTS, [task], [proof], even(x=1, y=1), guarded)
    assert_outcome(outcome, "solved", values=(y / x,), assumes=(ne(x, 0),))
    assert certify.solved(NO_FACTS, [ZERO], [combine(eq(0, 0 / x))], even(x=1), guarded).assumes == (ne(x, 0),)
    refused(certify.solved, NO_FACTS, [task], [proof], even(x=0, y=1), guarded)
    refused(certify.solved, NO_FACTS, [task], [proof], even(x=1, y=1), NOTHING)


def test_a_witness_must_fit():
    facts, task = Facts([eq(P(A | B), HALF)]), [ONE > 0]
    proof = [combine(ONE > 0)]
    fits, misfit = even(), witness(1, 1, 2, 1)
    for _ in range(2):  # the second time, the facts remember what they have seen
        assert_outcome(certify.proved(facts, task, proof, fits, NOTHING), "proved", assumes=())
        refused(certify.proved, facts, task, proof, misfit, NOTHING)
    refused(certify.proved, facts, task, proof, witness(0, 1, 0, 1), NOTHING)
    refused(certify.proved, facts, task, proof, even(x=exact(EPSILON)), NOTHING)
    agreeable = type("Agreeable", (Points,), {"holds": lambda self, statement: True})
    refused(certify.proved, facts, task, proof, agreeable([(1, {})], {}), NOTHING)


def test_a_proof_is_of_the_task_and_rests_on_facts():
    task, facts = [P(A) > 0, P(B) > 0], Facts([P(A) > 0, eq(P(A | B), HALF)])
    proofs = list(map(assume, task))
    assert_outcome(certify.proved(facts, task, proofs, even(), NOTHING), "proved", assumes=())
    refused(certify.proved, facts, task, proofs[:1], even(), NOTHING)
    refused(certify.proved, facts, iter(task), proofs[:1], even(), NOTHING)
    refused(certify.proved, Facts(task[:1]), task, proofs, even(), NOTHING)
    refused(certify.proved, Facts(task[:1]), task, iter(proofs), even(), NOTHING)


def test_the_task_s_own_conditions_are_assumed_only_when_used():
    possible = assume(P(B) > 0)
    proof = axioms.definition(P(A | B), possible)
    task, guarded = [proof.claim], Working(guards=[possible])
    assert certify.proved(NO_FACTS, task, [proof], even(), guarded).assumes == (P(B) > 0,)
    assert certify.proved(Facts([P(B) > 0]), task, [proof], even(), NOTHING).assumes == ()
    refused(certify.proved, NO_FACTS, task, [proof], witness(0, 1, 0, 1), guarded)
    given_b, plain = (Independence(given, Group(), Group(A), Group(A)) for given in (B, OMEGA))
    assert certify.own_conditions([plain, 1 / x, given_b, P(B | A), 2 / x]) == [ne(x, 0), P(B) > 0, P(A) > 0]


def test_independence_is_proved_whole_or_by_its_equations():
    statement, product = Independence(OMEGA, Group(), Group(A), Group(B)), eq(P(A & B), P(A) * P(B))
    for fact in (statement, product):
        assert certify.proved(Facts([fact]), [statement], [assume(fact)], even(), NOTHING).status == "proved"
    refused(certify.proved, Facts([product]), [statement], [], even(), NOTHING)


def printing(working, *facts):
    return certify.proved(Facts(facts), [ONE > 0], [combine(ONE > 0)], even(x=1, y=1), working)


def test_every_printed_line_rests_on_facts():
    line = assume(x > 0)
    for working in (Working(lines=[line]), Working(guards=[line])):
        assert printing(working, x > 0).status == "proved"
        refused(printing, working)
    assert printing(Working(supposed=[line, assume(signed(x < 0))])).status == "proved"


def test_every_printed_line_has_a_meaning():
    for line, guard in [(same(P(A | B)), P(B) > 0), (same(y / x), x > 0), (same(Sqrt(x)), x >= 0)]:
        fact = guard.mirrored
        proof = combine(guard, [(-1, assume(fact))])
        for place in ("lines", "supposed"):
            assert printing(Working(guards=[axioms.nonnegative(B), proof], **{place: [line]}), fact).status == "proved"
            refused(printing, Working(**{place: [line]}), fact)
    refused(printing, Working([same(P(A | B))], [axioms.nonnegative(B)]))
    refused(printing, Working([same(P(A | ~B))]))
    refused(printing, Working([same(y / x)], [assume(y > 0)]), y > 0)
    assert printing(Working([same(x / (ONE + 1))])).status == "proved"
    refused(printing, Working([combine(eq(ZERO / ZERO, 0))]))


def test_a_new_letter_may_name_a_probability_but_stands_in_no_outcome():
    def working(*definitions):
        return Working(list(map(assume, definitions)), definitions=definitions)

    named = eq(P(A), x)
    assert printing(working(named, eq(P(B), y))).assumes == ()
    for definitions in ([P(A) > x], [eq(y**2, x)], [eq(P(A), HALF)], [named, eq(P(B), x)]):
        refused(printing, working(*definitions))
    refused(printing, working(named), x > 0)
    refused(printing, Working([assume(y > 0)], definitions=[named]))
    through = combine(ONE > 0, [(0, assume(named))])
    assert certify.proved(NO_FACTS, [ONE > 0], [through], even(), working(named)).assumes == ()
    refused(certify.proved, NO_FACTS, [ONE > 0], [through], even(), Working())
    refused(certify.proved, NO_FACTS, [eq(x, x)], [same(x)], even(), working(named))
    assert certify.proved(Facts([P(A) > 0]), [P(A) > 0], [assume(P(A) > 0)], even(), working(named)).assumes == ()


def test_a_derivation_is_under_provisos_that_can_hold():
    cases = certify.finite(FAMILY)
    assert (cases.name, cases.values) == ("H", ("1", "2"))
    both, one = (Points([(w, {cases: 0}), (1 - w, {cases: 1})], {}) for w in (Fraction(1, 2), 1))
    every, line = ForEvery(H_J, P(H_J) > 0), same(Sum(H_I, P(B | H_I)))
    general = Working(guards=[specialise(assume(every), H_I)])
    assert_outcome(certify.derived(NO_FACTS, [line], [every], both, general), "proved", assumes=(every,))
    refused(certify.derived, NO_FACTS, [line], [every], one, general)
    refused(certify.derived, NO_FACTS, [line], [], both, general)
    refused(certify.derived, Facts([P(A) > 0]), [line], [every], both, general)
    # That one member is possible gives no meaning to a sum over all of them.
    refused(certify.derived, NO_FACTS, [line], [P(H_I) > 0], both, Working(guards=[assume(P(H_I) > 0)]))


def test_a_counterexample_fits_the_facts_and_fails_the_claim():
    claim, uneven = eq(P(A | B), P(B | A)), witness(1, 2, 1, 1)
    outcome = certify.refuted(Facts([P(A) > 0]), [P(A) > 0, claim], uneven)
    assert_outcome(outcome, "refuted", "counterexample", counterexample=uneven)
    refused(certify.refuted, NO_FACTS, [claim], even())
    refused(certify.refuted, Facts([eq(P(A), P(B))]), [claim], uneven)
    refused(certify.refuted, NO_FACTS, [claim], witness(0, 1, 0, 1))


def bound(claim, value):
    return Bound(claim if claim is None else assume(claim), even(x=exact(sympy.S(value))))


def bounding(low, high, *facts, working=NOTHING):
    claims = [end.theorem.claim for end in (low, high) if end.theorem]
    return certify.bounded(Facts(facts or claims), x, low, high, working)


def test_bounds_are_reached_or_approached_or_absent():
    low, high = bound(x >= 1, 1), bound(x <= 2, 2)
    two = Num(2)
    assert_outcome(bounding(low, high), "bounded", bounds=(ONE, two), reached=(True, True), assumes=())
    strict = bounding(bound(x > 1, 1 + EPSILON), bound(x < 2, 2 - EPSILON))
    assert (strict.bounds, strict.reached) == ((ONE, two), (False, False))
    assert bounding(low, bound(None, 1 / EPSILON)).bounds == (ONE, None)
    assert bounding(bound(None, -1 / EPSILON), high).reached == (False, True)
    nonzero = assume(ne(x, 0))
    ends = bound(None, -EPSILON), bound(None, EPSILON)
    assert certify.bounded(NO_FACTS, 1 / x, *ends, Working(guards=[nonzero])).assumes == (nonzero.claim,)
    refused(certify.bounded, NO_FACTS, 1 / x, bound(None, 0), ends[1], NOTHING)


def test_a_bound_that_is_not_tight_fails():
    high = bound(x <= 2, 2)
    for low in (
        bound(x >= 1, 2),
        bound(x >= 1, 1 + EPSILON),
        bound(x > 1, 2 - EPSILON),
        bound(x >= 2, 2),
        bound(None, 1),
        bound(None, -1 - EPSILON),
        bound(x <= 2, 2),
        bound(ne(x, 0), 0 + EPSILON),
        bound(x + 0 >= 1, 1),
        bound(x >= 2 * P(A), 1),
        bound(x >= x, 1),
    ):
        refused(bounding, low, high)
    refused(bounding, bound(None, 1 / EPSILON), bound(None, 1 / EPSILON))
    refused(bounding, bound(x > 1, 1 / EPSILON), bound(None, 1 / EPSILON))
    refused(bounding, bound(x >= 1, 1), high, x >= 1)
    refused(bounding, bound(x >= 1, 1), high, x <= 2)
    refused(bounding, bound(x >= 1, 1), high, x >= 1, x <= 2, x > 1)
    refused(bounding, bound(signed(x >= 1), 1), high, x >= 1, x <= 2)


def test_inconsistent_facts_give_falsehood_by_themselves():
    absurd, facts = meet(assume(x > 0), assume(x < 0)), Facts([x > 0, x < 0, y > 0])
    assert_outcome(certify.inconsistent(facts, absurd, NOTHING), "inconsistent", conflict={x > 0, x < 0})
    refused(certify.inconsistent, Facts([x > 0]), absurd, NOTHING)
    refused(certify.inconsistent, facts, assume(x > 0), NOTHING)
    refused(certify.inconsistent, facts, absurd, Working([rewrite(1 / y, [])]))


def test_an_undefined_task_has_facts_that_can_hold():
    facts, null = Facts([eq(P(B), 0)]), witness(0, 1, 0, 1)
    absurd = meet(assume(P(B) > 0), assume(eq(P(B), 0)))
    assert_outcome(certify.undefined(facts, [P(A | B)], absurd, null, NOTHING), "undefined", conflict={P(B) > 0})
    refused(certify.undefined, facts, [P(B | A)], absurd, null, NOTHING)
    refused(certify.undefined, facts, [P(A | B)], absurd, even(), NOTHING)
    refused(certify.undefined, facts, [P(A | B)], assume(P(B) > 0), null, NOTHING)
