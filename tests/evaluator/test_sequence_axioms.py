"""Just what each axiom on sequences says and rests on, and each premise that it cannot do without."""

from plain import assert_made, eq, ne, refused, urn_of

from bayes_sym.evaluator.first_steps import (
    Horizon,
    binomial,
    by_values,
    exchangeable,
    first_steps,
    implied,
    transitions,
)
from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import ONE, ZERO, Mul, Num, Parameter
from bayes_sym.terms.draws import Draw, Trials
from bayes_sym.terms.events import EMPTY, OMEGA, Compare, Count, Value, Variable, events
from bayes_sym.terms.functions import Combinations, Power
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Row
from bayes_sym.terms.steps import ChainStep, Markov, NthDraw, TransitionEntry, Whole
from bayes_sym.terms.waiting import First, Through

(A, C), n, k = events("A C"), Parameter("n"), Parameter("k")
a, WAIT, COUNT, DIE = A.variable, First(A), Through("sum", 1, False, Count(A), n), Variable("Die", [1, 2, 3])
TRIALS, CASES = assume(Trials(a, Group())), assume(Trials(a, Group(C)))
AT_ONCE, LATE, NTH = Compare("=", WAIT, ONE), Compare(">", WAIT, n), NthDraw(a, "n", 0).events[0]
N, K = (Horizon(own, assume(Whole(own)), assume(own >= 1)) for own in (n, k))
NOT_WHOLE = N._replace(is_whole=K.is_whole)


def possible(weight):
    return assume(ne(weight, 0))


def unknown(weight):
    return None


def numbered(walk):
    return {state: ("x", str(at)) for at, state in enumerate(walk.states)}


def stepped(fact, measure, signs=possible, names=numbered, horizons=(N, K)):
    return first_steps([fact], measure, signs, names, lambda walk: horizons)


def test_the_equations_rest_on_the_process_and_those_with_a_clock_on_their_horizon():
    steps = stepped(TRIALS, P(LATE), unknown)
    basis, (clocked, base), (start,) = steps.start.premises[0], steps.equations.values(), steps.bases.values()
    assert_made(basis, eq(0, 0), "first-step", TRIALS)
    for theorem, more in [(steps.start, N[1:]), (clocked, K[1:]), (base, ()), (start, ())]:
        assert (theorem.rule, theorem.premises) == ("first-step", (basis, *more))
    steps = stepped(TRIALS, Mean(WAIT))
    assert (steps.ends.rule, steps.ends.premises) == ("first-step", steps.start.premises)
    refused(stepped, TRIALS, P(LATE), possible, numbered, (NOT_WHOLE, K))


def test_a_number_needs_no_theorem_on_its_sign():
    assert stepped(assume(urn_of((1, 1), a)), Mean(WAIT), unknown).ends


def test_a_condition_is_shown_to_be_possible():
    given = Compare(">", WAIT, ONE)
    assert stepped(TRIALS, P(AT_ONCE | given)).start.left is P(AT_ONCE | given)
    for shown in (None, assume(eq(P(given), 0))):
        signs = {P(given): shown, **{own: possible(own) for own in (P(A), P(~A))}}
        refused(stepped, TRIALS, P(AT_ONCE | given), signs.__getitem__)


def test_two_states_never_share_an_unknown():
    refused(stepped, TRIALS, P(LATE), possible, lambda walk: dict.fromkeys(walk.states, ("x", "")))
    assert stepped(TRIALS, P(AT_ONCE)).start.right is not stepped(TRIALS, P(~AT_ONCE)).start.right


def test_a_row_is_of_one_chain():
    step, markov, entry = ChainStep(DIE, "n", 0), assume(Markov(1, DIE)), assume(TransitionEntry(0, 2, DIE, ONE))
    others = [assume(Markov(1, a)), assume(TransitionEntry(0, 0, a, ONE))]
    row = transitions([*others, markov, entry], step, 0, N)
    for after, value in enumerate([ZERO, ZERO, ONE]):
        claim = Row(P(step.next.events[after] | step.events[0]), value)
        assert_made(row[after], claim, "markov", markov, entry, *N[1:])
    assert transitions([markov, entry], step, 1, N) == {}
    refused(transitions, [*others, entry], step, 0, N)
    refused(transitions, [markov, entry], NthDraw(DIE, "n", 0), 0, N)
    refused(transitions, [markov, entry], step, 0, NOT_WHOLE)


def premises(given, draws, hit):
    return [possible(Prob(given)), assume(Whole(draws)), assume(Whole(hit)), assume(draws >= 0)]


def test_the_binomial_formula_is_of_one_case_and_chooses_the_plain_number():
    later = Through("sum", 2, False, Count(A), n)
    for count, draws, hit, missed in [(COUNT, n, ONE, n - 1), (later, n - 1, n - 2, ONE)]:
        formula = Mul(Combinations(draws, ONE), Power(P(A | C), hit), Power(P(~A | C), missed))
        made = binomial(CASES, count, [hit, missed], C, proofs := premises(C, draws, hit))
        assert_made(made, eq(P(Compare("=", count, hit) | C), formula), "binomial", CASES, *proofs)
    refused(binomial, CASES, COUNT, [ZERO, n], OMEGA, premises(OMEGA, n, ZERO))
    for body in (Count(C), Count(Compare("=", 1 / Count(A), ONE))):
        refused(binomial, TRIALS, Through("sum", 1, False, body, n), [ZERO, n], OMEGA, premises(OMEGA, n, ZERO))


def test_only_a_count_is_split_by_its_values():
    none = Compare("=", COUNT, ZERO)
    assert_made(by_values(few := Compare("<", COUNT, ONE), C), eq(P(few & C), P(none & C)), "additivity")
    refused(by_values, Compare("<", Through("sum", 1, False, Value(DIE) / 2, n), ONE), OMEGA)


def test_a_draw_is_like_the_first_only_on_its_own():
    growing, first = assume(urn_of((1, 1), a, added=1)), Draw(a, 1).events[0]
    assert_made(exchangeable(growing, P(NTH), N, []), eq(P(NTH), P(first)), "exchangeable", growing, *N[1:])
    assert exchangeable(TRIALS, Mean(COUNT), N, []).right is Mul(n, P(A))
    refused(exchangeable, TRIALS, P(NTH), NOT_WHOLE, [])
    for urn in (urn_of((1, 1), a, EMPTY, added=1), urn_of((Count(C), 1), a, added=1)):
        refused(exchangeable, assume(urn), P(NTH), N, [])
    others = [NTH & A, NthDraw(DIE, "n", 0).events[0], ChainStep(a, "n", 0).events[0], Compare("=", First(NTH), ONE)]
    for prob in (P(NTH | NTH), *map(P, others)):
        refused(exchangeable, TRIALS, prob, N, [])


def test_bounds_that_are_joined_are_fixed_and_on_one_number():
    later, order = Compare(">", WAIT, n + 1), assume(ONE >= 0)
    assert_made(implied(later, LATE, C, order), eq(P(later & LATE & C), P(later & C)), "implies", order)
    refused(implied, Compare(">", First(C), n + 1), LATE, OMEGA, order)
    for high, low in [(Count(A), Num(0)), (Num(1), Count(A))]:
        refused(implied, Compare(">", WAIT, high), Compare(">", WAIT, low), OMEGA, assume(high >= low))
