import pytest

from bayes_sym import Derivation, InputError, Or, P, Problem, events, examples, prove, rules

A, B, C = events("A B C")


def test_bayes_by_hand():
    work = Derivation(P(A | B)).apply(rules.definition).apply(rules.product_rule, given=A)
    assert work.current == P(A) * P(B | A) / P(B)
    assert work.assumes == ["P(A) > 0", "P(B) > 0"]
    assert str(work.apply(rules.total_probability, at=P(B), over=A).current).endswith("P(B | not A) P(not A))")
    assert len(str(work).splitlines()) == 4


@pytest.mark.parametrize(
    ("rule", "start", "options"),
    [
        (rules.definition, P(A | B), {}),
        (rules.product_rule, P(A & B | C), {}),
        (rules.chain_rule, P(A & B & C), {}),
        (rules.total_probability, P(B), {"over": A}),
        (rules.bayes, P(A | B), {}),
        (rules.bayes, P(A | B & C), {"evidence": C}),
        (rules.complement, P(~A | B), {}),
        (rules.addition, P(Or(A, B)), {}),
        (rules.difference, P(A & ~B), {}),
        (rules.odds_form, P(A | B) / P(~A | B), {}),
        (rules.independence, P(B & C), {}),
    ],
    ids=str,
)
def test_each_lemma_goes_both_ways(rule, start, options):
    facts = Problem("independent: B, C")
    there = Derivation(start, facts=facts).apply(rule, **options).current
    assert there != start
    assert prove(f"{there} = {start}", "independent: B, C").status == "proved"
    assert Derivation(there, goal=start, facts=facts).apply(rule, backwards=True, **options).is_done


def test_a_place_can_be_one_of_two_equal_parts():
    assert Derivation(P(A) / P(A)).apply(rules.complement, at=2).current == P(A) / (1 - P(~A))


def test_backwards_among_other_terms():
    work = Derivation(P(C) + P(A) + P(B) - P(A & B)).apply(rules.addition, backwards=True)
    assert work.current == P(C) + P(Or(A, B))


def test_suggestions_lead_to_the_goal():
    assert Derivation(P(A | B), goal=P(B | A) * P(A) / P(B)).suggest()[0].rule is rules.bayes
    work = Derivation("P(rain | run)", facts=Problem.parse(examples.source("weather")))
    for _ in range(6):
        work = work if work.is_done else work.apply(work.suggest()[0])
    assert work.current.to_sympy() * 61 == 4


def test_a_proved_claim_is_a_rule_for_any_events():
    lemma = prove("P(A or B) = P(A) + P(B and not A)")
    assert Derivation(P(Or(B & C, A)) / 2).apply(lemma).current.top.parts[0] == P(B & C)


def test_a_claim_that_needed_facts_needs_them_again():
    lemma = prove("P(A or B) = P(A) + P(B)", "exclusive: A, B")
    assert Derivation(P(Or(B, C)), facts=Problem("exclusive: B, C")).apply(lemma).current == P(B) + P(C)
    with pytest.raises(InputError, match="does not follow"):
        Derivation(P(Or(B, C))).apply(lemma)


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (lambda: Derivation(P(A)).apply(rules.bayes), "a conditional probability"),
        (lambda: Derivation(P(A & B)).apply(rules.independence), "independent"),
        (lambda: Derivation(P(A & B), facts=Problem({P(A): 0})).apply(rules.product_rule, given=A), "cannot be"),
        (lambda: Derivation(P(A)).apply(rules.algebra, to=P(B)), "does not follow"),
        (lambda: Derivation(P(A)).apply(rules.complement, at=P(B)), "no place"),
        (lambda: Derivation(P(A)).apply(rules.complement, over=B), "no option"),
        (lambda: Derivation(P(A)).apply(prove("P(A) = P(B)")), "not a rule"),
    ],
)
def test_a_rule_that_does_not_apply_says_why(step, why):
    with pytest.raises(InputError, match=why):
        step()
