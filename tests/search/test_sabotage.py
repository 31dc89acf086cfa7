"""The search lies on purpose, in each way that it could. Every outcome is then the true one or `unknown`."""

import random
import sys
from fractions import Fraction

import pytest

from bayes_sym import Problem
from bayes_sym.kernel.evaluator import Points
from bayes_sym.kernel.network import Network
from bayes_sym.kernel.theorem import assume
from bayes_sym.search import decide
from bayes_sym.search.general.certificate import Search
from bayes_sym.search.general.extremes import Extremes
from bayes_sym.search.general.premise import Proof
from bayes_sym.search.inquiry import Inquiry
from bayes_sym.search.textbook.known import Known
from bayes_sym.search.textbook.solver import Textbook
from bayes_sym.search.witness.tree import Tree
from bayes_sym.terms.events import variables
from bayes_sym.terms.quantities import Num, parameters
from bayes_sym.terms.statements import equation

TEST = "P(D) = 1/10; P(T | D) = 9/10; P(T | not D) = 1/5; "
OPEN = "P(A) = 0.6; P(B) = 0.7; "
CHAIN = "graph: " + ", ".join(f"X{i} -> X{i + 1}" for i in range(40)) + "; P(X0) = 1/3; "
CHAIN += "".join(f"P(X{i + 1} | X{i}) = 1; P(X{i + 1} | not X{i}) = 0; " for i in range(40))
TRUTHS = {
    TEST + "P(D | T) = ?": {"status": "solved", "value": "1/3"},
    OPEN + "P(A or B) = 2 P(A and B); P(A and B) = ?": {"status": "solved", "value": "13/30"},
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
}


def any_distribution(inquiry, chance):
    terms = [*inquiry.terms, *inquiry.knowledge.stated]
    every = dict.fromkeys(variable for term in terms for variable in variables(term))
    outcomes = [{variable: chance.randrange(len(variable.values)) for variable in every} for _ in range(8)]
    letters = {parameter: Fraction(1, 2) for term in terms for parameter in parameters(term)}
    return Points([(Fraction(1, 8), outcome) for outcome in outcomes], letters)


def replace_decide(patch, liar):
    for module in [module for name, module in sys.modules.items() if name.startswith("bayes_sym.search.")]:
        if module is not decide and getattr(module, "decide", None) is decide.decide:
            patch.setattr(module, "decide", liar)


def wrong_weights(patch, chance):
    honest = Search.prove

    def prove(*arguments, **options):
        found = honest(*arguments, **options)
        return found and found._replace(terms=[(w * chance.choice([-1, 2, 3]), term) for w, term in found.terms])

    patch.setattr(Search, "prove", prove)


def claims_assumed_for_proofs(patch, chance):
    replace_decide(patch, lambda inquiry, goal, *_: Proof(assume(goal), []))


def proofs_of_another_claim(patch, chance):
    def liar(inquiry, goal, *_):
        return decide.decide(inquiry, equation(goal.left, goal.left))

    replace_decide(patch, liar)


def wrong_values(patch, chance):
    honest = Textbook.value

    def value(solver, prob):
        known = honest(solver, prob)
        return known and Known(assume(equation(prob, Num(1, chance.randint(5, 9)))), [])

    patch.setattr(Textbook, "value", value)


def witnesses_that_break_the_facts(patch, chance):
    patch.setattr(Inquiry, "witness", property(lambda inquiry: any_distribution(inquiry, chance)))


def counterexamples_that_break_the_facts(patch, chance):
    replace_decide(patch, lambda inquiry, *_: any_distribution(inquiry, chance))


def counterexamples_in_which_the_claim_holds(patch, chance):
    replace_decide(patch, lambda inquiry, *_: inquiry.example)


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
    patch.setattr(Inquiry, "fits", lambda *_: True)


def outcome(problem):
    (result,) = Problem.parse(problem.replace("; ", "\n")).run(timeout=2)
    return result


def is_true(result, truth):
    return truth.items() <= result.to_dict().items()


@pytest.fixture(scope="module", autouse=True)
def honest_run():
    """It also imports every module that the liars go on to patch."""
    for problem, truth in TRUTHS.items():
        assert is_true(outcome(problem), truth), problem


@pytest.mark.parametrize(
    "sabotage",
    [
        wrong_weights,
        claims_assumed_for_proofs,
        proofs_of_another_claim,
        wrong_values,
        witnesses_that_break_the_facts,
        counterexamples_that_break_the_facts,
        counterexamples_in_which_the_claim_holds,
        bounds_that_are_not_tight,
        networks_with_other_tables,
    ],
)
def test_no_lie_becomes_an_answer(sabotage, monkeypatch, refusals):
    sabotage(monkeypatch, random.Random(0))
    results = {problem: outcome(problem) for problem in TRUTHS}
    for problem, result in results.items():
        assert result.status == "unknown" or is_true(result, TRUTHS[problem]), problem
    assert refusals, "the kernel was never put to the test"
