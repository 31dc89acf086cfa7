"""`derive:` the theorems of a first course, each from the axioms and the definition of conditional probability."""

from collections.abc import Callable
from fractions import Fraction

from ...derivation.answer import Answer
from ...derivation.steps import Chain, Item, Step, theorems_in
from ...kernel import axioms, certify
from ...kernel.network import Network, Table
from ...kernel.polynomial import normal
from ...kernel.theorem import (
    SIGNS,
    Signed,
    Theorem,
    assume,
    combine,
    named,
    reciprocal,
    rewrite,
    specialise,
    sum_both_sides,
)
from ...language import Text
from ...lemmas import conditional
from ...lemmas.algebra import restate
from ...lemmas.guards import Guards
from ...terms.events import OMEGA, And, Each, Event, Family, Not, Or, Variable, events, variables
from ...terms.quantities import ONE, Add, Div, Mul, Neg, Num, Prob
from ...terms.spelling import Spelling
from ...terms.statements import ForEvery, Statement, equation, possible

A, B, C = events("A B C")
HYPOTHESES = Family("A", "k")
A_I, A_J = Each("i", HYPOTHESES), Each("j", HYPOTHESES)
EVERY_HYPOTHESIS_POSSIBLE = ForEvery(A_J, possible(A_J))
DIE = Variable("Die", range(1, 7))

Proof = Callable[[Guards], list[Item]]
PROOFS: dict[str, tuple[Proof, tuple[Statement, ...]]] = {}


def _theorem(name: str, *provided: Statement) -> Callable[[Proof], Proof]:
    def register(proof: Proof) -> Proof:
        PROOFS[name] = proof, provided
        return proof

    return register


def derive(name: str) -> Answer:
    proof, provided = PROOFS[name]
    guards = Guards()
    for statement in provided:
        assumed = assume(statement)
        for theorem in (
            [specialise(assumed, each) for each in (A_I, A_J)] if isinstance(statement, ForEvery) else [assumed]
        ):
            guards.learn(theorem)
    items = proof(guards)
    lines = list(theorems_in(items))
    mentioned = dict.fromkeys(
        [certify.finite(HYPOTHESES), *(v for statement in provided for v in variables(statement))]
    )
    uniform = Network({v: Table((), [Fraction(1, len(v.values))] * len(v.values)) for v in mentioned}, {})
    outcome = certify.derived(
        certify.Facts([]), lines[-1:], provided, uniform, certify.Working(lines, guards.for_lines(lines))
    )
    return Answer(outcome, items, [Step(name, lines[-1])], spelling=Spelling("∩", "∪", "^c"))


def _inside(chain: Chain, rule: str, theorem: Theorem, reason: Text) -> Chain:
    """Go on by rewriting a part of the current line."""
    return chain.then(rule, rewrite(chain.current, [theorem]), reason)


def _by_definition(prob: Prob, guards: Guards) -> Chain:
    reason = Text("definition, as {condition}", condition=possible(prob.given))
    return Chain(prob).then("definition", conditional.definition(prob, guards), reason)


def _product(first: Event, second: Event, guards: Guards) -> Theorem:
    """P(A and B) = P(B | A) P(A), in the order in which Bayes' theorem has the factors."""
    theorem = conditional.product_rule(Prob(And(first, second)), first, second, guards)
    return named(
        "product-rule", restate(equation(theorem.claim.left, Mul(*reversed(theorem.claim.right.args))), theorem)
    )


@_theorem("complement")
def _complement(guards: Guards) -> list[Item]:
    split, whole = axioms.additivity(OMEGA, [A, Not(A)]), axioms.certain()
    return [
        Step("additivity", split, Text("additivity, as {first} and {second} are exclusive", first=A, second=Not(A))),
        Step("certainty", whole, Text("the event is certain")),
        Step(
            "complement", combine(equation(Prob(Not(A)), ONE - Prob(A)), [(-1, split), (1, whole)]), Text("subtracting")
        ),
    ]


@_theorem("addition")
def _addition(guards: Guards) -> list[Item]:
    rest = And(Not(A), B)
    union, split = axioms.additivity(Or(A, B), [A, rest]), axioms.additivity(B, [And(A, B), rest])
    goal = equation(Prob(Or(A, B)), Add(Prob(A), Prob(B), Neg(Prob(And(A, B)))))
    return [
        Step("additivity", union, Text("additivity, as {first} and {second} are exclusive", first=A, second=rest)),
        Step("additivity", split, Text("additivity again")),
        Step("addition", combine(goal, [(1, union), (-1, split)]), Text("subtracting")),
    ]


_EQUALLY_LIKELY = [equation(Prob(case), Prob(DIE.events[0])) for case in DIE.events[1:]]


@_theorem("counting", *_EQUALLY_LIKELY)
def _counting(guards: Guards) -> list[Item]:
    alike, first = list(map(assume, _EQUALLY_LIKELY)), Prob(DIE.events[0])
    split = axioms.additivity(OMEGA, DIE.events)
    whole = Chain(Prob(OMEGA)).then("additivity", split, Text("additivity"))
    whole.then(
        "substitute",
        combine(equation(whole.current, Mul(Num(6), first)), [(1, each) for each in alike]),
        Text("equally likely"),
    )
    share = combine(equation(first, Num(1, 6)), [(Fraction(-1, 6), whole.theorem), (Fraction(1, 6), axioms.certain())])
    event = Or(*DIE.events[:2])
    count = Chain(Prob(event)).then("additivity", axioms.additivity(event, event.args), Text("additivity"))
    reason = Text("counting: {favourable} of the {cases} cases", favourable=2, cases=6)
    count.then("counting", combine(equation(count.current, Num(2, 6)), [(2, share), (1, alike[0])]), reason)
    return [
        Text("The argument is the same for any number of equally likely cases. Here there are six."),
        *whole.steps,
        Step("algebra", share, Text("as {null}", null=axioms.certain().claim)),
        *count.steps,
    ]


@_theorem("product-rule", possible(A))
def _product_rule(guards: Guards) -> list[Item]:
    prob, condition = Prob(B, A), guards.possible(A)
    defined = restate(equation(prob, Div(Prob(And(A, B)), Prob(A))), conditional.definition(prob, guards))
    weighted = [(-normal(Prob(A)), defined), (-normal(Prob(And(A, B))), reciprocal(Prob(A), condition))]
    product = combine(equation(Prob(And(A, B)), Mul(Prob(A), prob)), weighted)
    return [
        Step("definition", defined, Text("definition, as {condition}", condition=possible(A))),
        Step("product-rule", product, Text("multiplying by {factor}", factor=Prob(A))),
    ]


@_theorem("chain-rule", possible(And(A, B)))
def _chain_rule(guards: Guards) -> list[Item]:
    whole = Prob(And(A, B, C))
    chain = Chain(whole).then(
        "product-rule", conditional.product_rule(whole, And(A, B), C, guards), Text("product rule")
    )
    inner = rewrite(chain.current, [conditional.product_rule(Prob(And(A, B)), A, B, guards)])
    flat = restate(equation(chain.current, Mul(Prob(A), Prob(B, A), Prob(C, And(A, B)))), inner)
    return [
        *chain.then("product-rule", flat, Text("product rule again")).steps,
        Text("Each further event adds one factor in the same way."),
    ]


def _total_over_hypotheses(guards: Guards) -> Chain:
    split = axioms.additivity_over(B, A_J)
    chain = Chain(Prob(B)).then("additivity", split, Text("additivity over the partition"))
    each = restate(equation(split.claim.right.body, Mul(Prob(B, A_J), Prob(A_J))), _product(A_J, B, guards))
    return chain.then("product-rule", sum_both_sides(each, A_J), Text("product rule"))


_PARTITION = Text("Exactly one of {events} happens.", events=HYPOTHESES)


@_theorem("total-probability", EVERY_HYPOTHESIS_POSSIBLE)
def _total_probability(guards: Guards) -> list[Item]:
    return [_PARTITION, *_total_over_hypotheses(guards).steps]


def _bayes(hypothesis: Event, total: Theorem, guards: Guards) -> list[Step]:
    chain = _by_definition(Prob(hypothesis, B), guards)
    _inside(chain, "product-rule", _product(hypothesis, B, guards), Text("product rule"))
    guards.learn(combine(Signed(normal(total.claim.right), SIGNS[">"]), [(1, guards.possible(B)), (-1, total)]))
    return _inside(chain, "total-probability", total, Text("total probability")).steps


@_theorem("bayes-two-events", possible(A), possible(Not(A)), possible(B))
def _bayes_two_events(guards: Guards) -> list[Item]:
    return [*_bayes(A, conditional.total_probability(Prob(B), A.cases, guards), guards)]


@_theorem("bayes", EVERY_HYPOTHESIS_POSSIBLE, possible(B))
def _bayes_partition(guards: Guards) -> list[Item]:
    return [_PARTITION, *_bayes(A_I, named("total-probability", _total_over_hypotheses(guards).theorem), guards)]


@_theorem("odds-form", possible(A), possible(And(Not(A), B)))
def _odds_form(guards: Guards) -> list[Item]:
    final = conditional.odds_form(A, Not(A), B, guards)
    odds = final.claim.left
    twice = rewrite(odds, [conditional.bayes(side, B, OMEGA, guards) for side in odds.args])
    chain = Chain(odds).then("bayes", twice, Text("Bayes' theorem, twice"))
    chain.then(
        "algebra", guards.identity(equation(chain.current, final.claim.right)), Text("{factor} cancels", factor=Prob(B))
    )
    return [*chain.steps, Text("The posterior odds are the likelihood ratio times the prior odds.")]


@_theorem("bayes-background", possible(And(B, C)), possible(And(A, B)))
def _bayes_background(guards: Guards) -> list[Item]:
    chain = _by_definition(Prob(A, And(B, C)), guards)
    top, bottom = chain.current.args
    products = [conditional.chain_rule(top, [B, A, C], guards), conditional.product_rule(bottom, B, C, guards)]
    chain.then("product-rule", rewrite(chain.current, products), Text("product rule, above and below"))
    formula = conditional.bayes(chain.start, C, B, guards).claim.right
    chain.then("algebra", guards.identity(equation(chain.current, formula)), Text("{factor} cancels", factor=Prob(B)))
    return [*chain.steps, Text("The posterior {posterior} is the prior for the next evidence.", posterior=Prob(A, B))]
