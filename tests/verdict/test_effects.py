"""Each cell of a table of Bayes' theorem is the probability that its head names."""

import random
from contextlib import suppress
from fractions import Fraction

from built import facts_of, network_of
from plain import amount, eq, graph_of, random_tables, refused, rows_of, world_of
from verdict.given import proofs

from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.arithmetic import number
from bayes_sym.terms.events import Variable, conjunction, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.effects import effects
from bayes_sym.verdict.evidence import Evaluation
from bayes_sym.verdict.tasks import Ask, BayesTerms, Update, quantities_of

A, B, C = events("A B C")
BOX = Variable("Box", ["one", "two", "three"])
PARENTS = {BOX: (), A.variable: (BOX,), B.variable: (BOX,), C.variable: (A.variable,)}
TABLES = {**random_tables(random.Random(1), PARENTS, zeros=False), BOX: ((), (Fraction(1, 3), 0, Fraction(2, 3)))}
WORLD, FACTS = world_of(TABLES), facts_of(graph_of(PARENTS), *rows_of(TABLES))


def value(quantity):
    with suppress(ZeroDivisionError):
        return number(amount(quantity, {}, WORLD))
    return None


def columns(seen):
    for count, event in enumerate(seen):
        for case in BOX.events:
            terms = BayesTerms.of(case, event, conjunction(seen[:count]))
            yield event, case.label, [*terms, terms.factor, Prob(case, conjunction(seen[: count + 1]))]


def rows(seen):
    return [(event, label, *map(value, quantities)) for event, label, quantities in columns(seen)]


def test_from_a_model():
    evidence = Evaluation(network_of(TABLES))
    for seen in [(A,), (A, ~B), (A, C, B), (C, B)]:
        outcome, wanted = certify(FACTS, Update(BOX, seen), evidence), rows(seen)
        assert list(effects(outcome, range(len(wanted)))) == wanted
        assert list(effects(outcome, [len(wanted) - 1])) == wanted[-1:]
    assert list(effects(certify(FACTS, Ask(P(BOX | A & C)), evidence), range(3))) == rows([A & C])
    refused(list, effects(certify(FACTS, Ask(P(A)), evidence), [0]))


def test_from_asides():
    question = Update(BOX, (A, C))
    known = {each: eq(each, value(each)) for *_, own in columns((A, C)) for each in own if value(each) is not None}
    theorems = [assume(known[each]) for each in quantities_of(question)]
    evidence = proofs(theorems, network_of(TABLES), [], map(assume, known.values()))
    assert list(effects(certify(facts_of(*known.values()), question, evidence), range(6))) == rows((A, C))


def test_a_model_that_leaves_the_priors_open():
    tables = {**TABLES, BOX: ((), (Fraction(1, 3),) * 3)}
    facts = facts_of(graph_of(PARENTS), *(row for row in rows_of(tables) if row.prob.event not in BOX.events))
    question = Ask(P(A.variable | BOX.events[0]))
    first = next(effects(certify(facts, question, Evaluation(network_of(tables))), [0]))
    assert first[2:] == (*[None] * 5, value(P(A | BOX.events[0])))
