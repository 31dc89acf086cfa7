"""The search lies on purpose, in each way that it could. Every outcome is then the true one or `unknown`."""

import random
import sys
from fractions import Fraction
from inspect import isfunction
from itertools import islice

import pytest

from bayes_sym import Derivation, InputError, P, Problem, derive, events, rules
from bayes_sym.api import session, updating
from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.network import Network
from bayes_sym.explain import diagnosis, unfolding
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import assume, combine, conjoin
from bayes_sym.language import Joined, Text
from bayes_sym.problem.sheet import Part
from bayes_sym.solve import claims, hints, strategies
from bayes_sym.solve.certificates.certificate import Program
from bayes_sym.solve.facts.index import FactIndex
from bayes_sym.solve.facts.tree import Tree, trees
from bayes_sym.solve.rewriting.rewriter import Rewriter
from bayes_sym.solve.search import Search
from bayes_sym.solve.tasks import query
from bayes_sym.solve.tasks.evaluation import model_of
from bayes_sym.solve.tasks.extremes import Extremes
from bayes_sym.terms.arithmetic import ZERO, Num, equation
from bayes_sym.terms.events import OMEGA, variables
from bayes_sym.terms.quantities import Prob, parameters
from bayes_sym.terms.statements import Group, Independence
from bayes_sym.theory.bayes import bayes
from bayes_sym.theory.course import DERIVATIONS
from bayes_sym.theory.tools.chain import Chain
from bayes_sym.verdict.evidence import (
    Bound,
    Bounds,
    Contradiction,
    Evaluation,
    NotFound,
    Proof,
    Proofs,
    Step,
    Steps,
    Supposing,
)
from bayes_sym.verdict.rounding import Transition
from bayes_sym.verdict.tasks import quantities_of

D, T = events("D T")
FALSE_LINE = equation(P(T), Num(7))
TEST = "P(D) = 1/10; P(T | D) = 9/10; P(T | not D) = 1/5; "
WEATHER = "Weather in {rain, sun}; P(rain) = 1/2; P(run | rain) = 1/4; P(run | sun) = 3/4; "
OPEN = "P(A) = 0.6; P(B) = 0.7; "
CHAIN = "graph: " + ", ".join(f"X{i} -> X{i + 1}" for i in range(40)) + "; P(X0) = 1/3; "
CHAIN += "".join(f"P(X{i + 1} | X{i}) = 1; P(X{i + 1} | not X{i}) = 0; " for i in range(40))
TRUTHS = {
    TEST + "P(D | T) = ?": {"status": "solved", "value": "1/3"},
    OPEN + "P(A or B) = 2 P(A and B); P(A and B) = ?": {"status": "solved", "value": "13/30"},
    WEATHER + "P(Weather | run) = ?": {"status": "solved", "values": {"rain": "1/4", "sun": "3/4"}},
    WEATHER + "update: Weather after run": {"status": "solved", "values": {"rain": "1/4", "sun": "3/4"}},
    "P(A) = 0.6; P(B) = 0.7; P(A and B) = ?": {"status": "bounded", "low": "3/10", "high": "3/5"},
    "derive: bayes": {"status": "proved"},
    CHAIN + "P(X40) = ?": {"status": "solved", "value": "1/3"},
    OPEN + "P(A | B) = ?": {"status": "bounded", "low": "3/7", "high": "6/7"},
    OPEN + "exclusive: A, B; P(A) = ?": {"status": "inconsistent"},
    "P(A) = 0; P(B) = 1/2; P(B | A) = ?": {"status": "undefined"},
    OPEN + "prove: P(A and B) >= 0.3": {"status": "proved"},
    OPEN + "prove: P(A and B) > 0.3": {"status": "refuted"},
    "P(A | B) > P(A); prove: P(B | A) > P(B)": {"status": "proved"},
    "prove: P(A | B) = P(B | A)": {"status": "refuted"},
    "prove: P(A and B) <= P(A)": {"status": "proved"},
    TEST + "check: P(T) = P(T and D) + P(T and not D) = 0.27": {"status": "correct"},
    TEST + "check: P(D | T) = P(T | D)": {"status": "wrong"},
    TEST + "check: P(D | T) = 2 × 0.17": {"status": "correct"},
}


def any_distribution(search, chance):
    terms = [*search.terms, *search.index.facts.stated]
    every = dict.fromkeys(variable for term in terms for variable in variables(term))
    outcomes = [{variable: chance.randrange(len(variable.values)) for variable in every} for _ in range(8)]
    letters = {parameter: Fraction(1, 2) for term in terms for parameter in parameters(term)}
    return Points([(Fraction(1, 8), outcome) for outcome in outcomes], letters)


def everywhere(patch, honest, liar):
    """In each untrusted module that has imported the function."""
    for name, module in list(sys.modules.items()):
        if name.startswith("bayes_sym.solve.") and vars(module).get(honest.__name__) is honest:
            patch.setattr(module, honest.__name__, liar)


def replace_decide(patch, liar):
    everywhere(patch, claims.prove_or_refute, liar)


def tamper(patch, kind, change):
    """Change evidence of one kind on its way to `certify`."""

    def solve(index, question):
        evidence = strategies.solve(index, question)
        return change(evidence) if isinstance(evidence, kind) else evidence

    patch.setattr(session, "solve", solve)


def with_items(patch, *items):
    def longer(proof):
        return Proof(proof.theorem, [*items, *proof.items])

    tamper(patch, Proofs, lambda found: found._replace(proofs=list(map(longer, found.proofs))))


def the_transposed_conditional(patch, chance):
    def transposed(question):
        return [
            Prob(*each.parts[::-1]) if isinstance(each, Prob) and each.given is not OMEGA else each
            for each in quantities_of(question)
        ]

    patch.setattr(query, "quantities_of", transposed)


def values_under_swapped_labels(patch, chance):
    patch.setattr(query, "quantities_of", lambda question: quantities_of(question)[::-1])


def an_added_independence(patch, chance):
    apart = Independence(OMEGA, Group(), *map(Group, events("A B")))
    patch.setattr(session, "index_of", lambda facts: FactIndex(facts.with_one_more(apart)))


def facts_that_are_changed_in_place(patch, chance):
    def solve(index, question):
        index.facts.stated = ()
        return strategies.solve(index, question)

    patch.setattr(session, "solve", solve)


def bayes_theorem_by_the_complement_rule(patch, chance):
    patch.setitem(DERIVATIONS, "bayes", lambda start, context: DERIVATIONS["complement"](P(~events("A")[0]), context))


def a_false_line(patch, chance):
    with_items(patch, Step("algebra", assume(FALSE_LINE)))


def a_false_line_that_is_supposed_without_a_word(patch, chance):
    with_items(patch, Supposing("suppose", [], [Step("algebra", assume(FALSE_LINE))], []))


def a_false_line_that_is_only_a_name(patch, chance):
    with_items(patch, Supposing("let", [FALSE_LINE], [Step("algebra", assume(FALSE_LINE))], []))


def a_false_line_after_its_block(patch, chance):
    line = Step("algebra", assume(FALSE_LINE))
    with_items(patch, Supposing("suppose", [FALSE_LINE], [line], []), line)


def a_false_reason(patch, chance):
    with_items(patch, Text("as {null}", null=Joined([FALSE_LINE])))


def a_false_reason_in_plain_text(patch, chance):
    with_items(patch, Text("as {null}", null=str(FALSE_LINE)))


def a_false_count(patch, chance):
    with_items(patch, Text("counting: {favourable} of the {cases} cases", favourable=7, cases=9))


def false_cells_of_a_table(patch, chance):
    def wrong(found):
        return found._replace(asides=[assume(equation(aside.left, Num(7))) for aside in found.asides])

    tamper(patch, Proofs, wrong)


def no_guards(patch, chance):
    tamper(patch, Proofs, lambda found: found._replace(guards=[]))


def a_contradiction_that_is_assumed(patch, chance):
    tamper(patch, Proofs, lambda found: Contradiction(Proof(conjoin(assume(P(T) > 0), assume(P(T) < 0)))))


def inconsistent_for_undefined(patch, chance):
    tamper(patch, Contradiction, lambda found: found._replace(witness=None))


def bounds_the_wrong_way_round(patch, chance):
    tamper(patch, Bounds, lambda found: found._replace(low=found.high, high=found.low))


def bounds_on_a_value_that_is_fixed(patch, chance):
    tamper(patch, Proofs, lambda found: Bounds(0, Bound(None, None), Bound(None, None), (found.witness,) * 2))


def a_wrong_step_passed_over(patch, chance):
    tamper(patch, Steps, lambda found: found._replace(fault=None))


def a_right_step_called_wrong(patch, chance):
    tamper(patch, Steps, lambda found: found._replace(passed=[], fault=found.witness))


def a_rounded_number_called_misquoted(patch, chance):
    tamper(patch, Steps, lambda found: Steps([], found.witness, [], found.witness, {0: 2 * Num(1, 6)}))


def a_witness_for_the_whole_model(patch, chance):
    def solve(index, question):
        return Evaluation(next(trees(index.facts, question.terms), None))

    patch.setattr(session, "solve", solve)


def wrong_weights(patch, chance):
    honest = Program.prove

    def prove(*arguments, **options):
        found = honest(*arguments, **options)
        return found and found._replace(terms=[(w * chance.choice([-1, 2, 3]), term) for w, term in found.terms])

    patch.setattr(Program, "prove", prove)


def claims_assumed_for_proofs(patch, chance):
    replace_decide(patch, lambda search, goal, *_: Proof(assume(goal), []))


def proofs_of_another_claim(patch, chance):
    replace_decide(patch, lambda search, goal, *_: Proof(combine(equation(goal.left, goal.left))))


def wrong_values(patch, chance):
    honest = Rewriter.value

    def value(solver, prob):
        known = honest(solver, prob)
        return known and Proof(assume(equation(prob, Num(1, chance.randint(5, 9)))), [])

    patch.setattr(Rewriter, "value", value)


def witnesses_that_break_the_facts(patch, chance):
    patch.setattr(Search, "witness", property(lambda search: any_distribution(search, chance)))


def counterexamples_that_break_the_facts(patch, chance):
    replace_decide(patch, lambda search, *_: any_distribution(search, chance))


def counterexamples_in_which_the_claim_holds(patch, chance):
    replace_decide(patch, lambda search, *_: search.example)


def bounds_that_are_not_tight(patch, chance):
    honest = Extremes.guesses

    def guesses(extremes, side, seen):
        return (guess._replace(value=guess.value - Fraction(side, 10)) for guess in honest(extremes, side, seen))

    patch.setattr(Extremes, "guesses", guesses)


def networks_with_other_tables(patch, chance):
    honest = Tree.network

    def network(*arguments):
        found = honest(*arguments)
        tables = {v: table._replace(entries=table.entries[::-1]) for v, table in found.tables.items()} if found else {}
        return found and Network(tables, found.parameters)

    patch.setattr(Tree, "network", network)
    patch.setattr(Search, "fits", lambda *_: True)


def outcome(problem):
    (result,) = Problem.parse(problem.replace("; ", "\n")).run(timeout=2)
    return result


def is_true(result, truth):
    return truth.items() <= result.to_dict().items() and "= 7\n" not in str(result)


@pytest.fixture(scope="module", autouse=True)
def honest_run():
    """It also imports every module that the liars go on to patch."""
    for problem, truth in TRUTHS.items():
        assert is_true(outcome(problem), truth), problem


LIARS = [
    each for each in list(vars().values()) if isfunction(each) and each.__code__.co_varnames[:2] == ("patch", "chance")
]


@pytest.mark.parametrize("sabotage", LIARS)
def test_no_lie_becomes_an_answer(sabotage, monkeypatch, refusals):
    sabotage(monkeypatch, random.Random(0))
    results = {problem: outcome(problem) for problem in TRUTHS}
    for problem, result in results.items():
        if result.status == "unknown":
            assert (result.value, result.values, result.table, result.low, result.steps) == (None, None, None, None, [])
        else:
            assert is_true(result, TRUTHS[problem]), problem
    assert any(result.answer.rejection for result in results.values()), "the kernel was never put to the test"


@pytest.mark.parametrize("task", ["P(Weather | run) = ?", "update: Weather after run, run2"])
def test_a_supposed_line_is_never_shown_without_its_supposition(task, monkeypatch):
    with_items(monkeypatch, Supposing("suppose", [FALSE_LINE], [Step("algebra", assume(FALSE_LINE))], []))
    result = outcome(WEATHER + "independent: run, run2 | Weather; P(run2 | rain) = 1/3; P(run2 | sun) = 1/5; " + task)
    page = str(result)
    assert result.status == "solved" and 0 < page.count("P(T) = 7") == 2 * page.count("Suppose that P(T) = 7.")
    assert all("claim" not in step for step in result.to_dict()["steps"] if step["text"] == "P(T) = 7")


def test_a_cause_for_finding_nothing_states_nothing(monkeypatch):
    monkeypatch.setattr(session, "solve", lambda *_: NotFound("bounds"))
    assert "do not fix" not in str(outcome(TEST + "P(D | T) = ?"))


def test_a_step_s_label_states_no_independence(monkeypatch):
    def relabelled(item):
        if isinstance(item, Proof):
            return Proof(item.theorem, list(map(relabelled, item.items)))
        return item._replace(rule="independence") if isinstance(item, Step) else item

    tamper(monkeypatch, Proofs, lambda found: found._replace(proofs=list(map(relabelled, found.proofs))))
    result = outcome(TEST + "P(U | D, T) = 1 - P(D); P(U | not D, T) = 0.3; update: D after T, U")
    assert result.status == "solved" and "is independent" not in str(result)


GRAPH = [*TEST.split("; ")[:-1], "graph: D -> T"]


def other_network():
    return model_of(Problem("P(D) = 1/2", *GRAPH[1:]).facts_for(Part(), [])[0])


def test_a_network_s_value_and_its_derivation_are_each_certified(monkeypatch, refusals):
    monkeypatch.setattr(session, "of_a_network", lambda *_: Evaluation(other_network().network))
    assert Problem(*GRAPH).solve("P(D | T)").value == Fraction(1, 3)
    monkeypatch.undo()
    the_transposed_conditional(monkeypatch, None)
    result = Problem(*GRAPH).solve("P(D | T)")
    assert result.value == Fraction(1, 3) and "1/3" in str(result) and "9/10" not in str(result).splitlines()[-1]


def test_updating_takes_no_other_model(monkeypatch):
    monkeypatch.setattr(updating, "model_of", lambda facts: other_network())
    with pytest.raises(Refusal):
        Problem(*GRAPH).update("D").after("T").values  # noqa: B018


@pytest.mark.parametrize(
    "lie",
    [
        lambda hint, quantity: hint._replace(fact=P(T) > 0),
        lambda hint, quantity: hint._replace(
            evidence=hint.evidence._replace(proofs=[Proof(assume(equation(quantity, Num(7))))])
        ),
        lambda hint, quantity: hint._replace(evidence=NotFound("time")),
    ],
    ids=["another fact", "another value", "no evidence"],
)
def test_a_false_hint_is_left_out_and_the_bounds_stand(lie, monkeypatch):
    def liar(index, quantity, ends):
        return (lie(hint, quantity) for hint in islice(hints.hints(index, quantity, ends), 1))

    assert "Knowing" in str(outcome(OPEN + "P(A or B) = ?"))
    monkeypatch.setattr(session, "hints", liar)
    result = outcome(OPEN + "P(A or B) = ?")
    assert (result.status, result.low) == ("bounded", Fraction(7, 10)) and "would settle" not in str(result)


@pytest.mark.parametrize("corrected", [Transition(P(D | T), "=", Num(7)), Transition(P(D), "=", Num(1, 10))])
def test_a_false_correction_is_left_out_and_the_verdict_stands(corrected, monkeypatch):
    assert "Corrected" in str(outcome(TEST + "check: P(D | T) = 0.9"))
    monkeypatch.setattr(diagnosis, "likely_mistake", lambda *_: diagnosis.Fit("wrong-value", corrected))
    result = outcome(TEST + "check: P(D | T) = 0.9")
    assert result.status == "wrong" and "Corrected" not in str(result)


def test_sides_that_the_facts_leave_open_keep_their_counterexample(monkeypatch):
    def liar(index, quantity):
        return Proofs([Proof(assume(equation(quantity, Num(1, 2))))], Search(index, [quantity]).example)

    monkeypatch.setattr(session, "fixed_value", liar)
    result = outcome(OPEN + "check: P(A and B) = 0.42")
    assert result.status == "wrong" and result.counterexample


def by_hand(theorem):
    return bayes._replace(proof=lambda prob, context, **_: Chain(prob).then("bayes", theorem(prob)))


def test_a_step_by_hand_is_certified():
    with pytest.raises(Refusal):
        Derivation(P(D | T)).apply(by_hand(lambda prob: assume(equation(prob, P(T | D)))))
    with pytest.raises(Refusal):
        Derivation(P(D | T)).apply(by_hand(lambda prob: assume(equation(prob, ZERO))))


def test_a_suggestion_is_proved_again_from_these_facts():
    suggestion = Derivation(P(D), facts=Problem({P(D): 0.1})).suggest()[0]
    assert suggestion.rule is rules.substitute
    assert "0.1" in Derivation(P(D), facts=Problem({P(D): 0.1})).apply(suggestion).to_text(detail="axioms")
    for facts, lie in [({P(D): 0.2}, suggestion), ({P(D): 0.1}, suggestion._replace(gives=Num(7)))]:
        with pytest.raises(InputError, match="another line"):
            Derivation(P(D), facts=Problem(facts)).apply(lie)


def test_the_writing_of_a_polynomial_is_checked(monkeypatch):
    monkeypatch.setattr(unfolding, "written_claim", lambda claim: FALSE_LINE)
    with pytest.raises(Refusal):
        derive("odds-form").to_text(detail="axioms")
