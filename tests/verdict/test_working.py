"""Every line and sentence of a proof rests on what it may assume, and has a meaning."""

from functools import partial
from types import SimpleNamespace

import pytest
from plain import eq, ne, refused
from verdict.given import HALF, A, B, even, printing, same, x, y

from bayes_sym.kernel import axioms
from bayes_sym.kernel.theorem import Theorem, assume, combine, signed
from bayes_sym.language import Joined, Run, Text
from bayes_sym.terms.arithmetic import ONE, ZERO, Letter, Num, Sqrt
from bayes_sym.terms.events import Compare, Count, Or
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Graph
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import Legend, Proof, Proofs, Step, Supposing
from bayes_sym.verdict.facts import Fact, Facts
from bayes_sym.verdict.tasks import Prove
from bayes_sym.verdict.working import Argument, Block, Line

FALSE_LINE = eq(P(A), 7)


def step(claim, reason=None):
    return Step("algebra", claim if isinstance(claim, Theorem) else assume(claim), reason)


def shown(*items, **options):
    return printing(*items, **options).arguments[0].items


def rejected(*items, **options):
    refused(partial(printing, *items, **options))


def test_every_printed_line_rests_on_facts():
    assert shown(step(x > 0), facts=[x > 0]) == (Line("algebra", x > 0, None, False, 0),)
    for item in (step(x > 0), Proof(assume(x > 0)), Proof(same(x), [Proof(same(y), [step(x > 0)])])):
        rejected(item)
    rejected(step(combine(signed(ONE > 0))))
    rejected(Step("algebra", SimpleNamespace(claim=FALSE_LINE)))


def test_a_proof_ends_in_its_own_theorem():
    theorem, other = same(x), same(y)
    for items, number in [([], 0), ([step(other)], 1), ([step(theorem), Text("Proved.")], 1), ([Proof(theorem)], 1)]:
        assert shown(Proof(theorem, items))[0].conclusion == Line("algebra", theorem.claim, None, False, number)
    (argument,) = shown(Proof(theorem, [step(other), Step("given", theorem)]))
    assert argument.conclusion is argument.items[1] and argument.conclusion.rule == "given"
    assert printing(Proof(theorem, [step(other)])).theorems[:2] == (other, theorem)
    assert shown(Proof(combine(signed(ONE > 0))))[0].conclusion is None
    rejected(Proof(assume(signed(x > 0))))


def test_a_proof_that_is_used_twice_is_one_argument():
    proof = Proof(same(x))
    first, second, third = shown(proof, proof, Proof(proof.theorem))
    assert first is second and first != third
    assert Argument(None, ()) != Argument(None, ()) and Proof(proof.theorem) != proof
    for frozen in (first, proof):
        with pytest.raises(AttributeError):
            frozen.items = ()


def test_every_printed_line_has_a_meaning():
    for line, guard in [(same(P(A | B)), P(B) > 0), (same(y / x), x > 0), (same(Sqrt(x)), x >= 0)]:
        facts, guards = [guard.mirrored], [axioms.nonnegative(B), combine(guard, [(-1, assume(guard.mirrored))])]
        assert shown(step(line), facts=facts, guards=guards)
        assert shown(Supposing("suppose", [], [step(line)], guards), facts=facts)
        rejected(step(line), facts=facts)
        rejected(step(line), guards=guards)
        rejected(Supposing("suppose", [], [step(line)], []), facts=facts)
    rejected(step(same(P(A | B))), guards=[axioms.nonnegative(B)])
    rejected(step(same(y / x)), facts=[y > 0], guards=[assume(y > 0)])
    assert shown(step(same(x / (ONE + 1)))) and shown(step(same(P(A | B))), facts=[eq(P(A | B), HALF)])
    rejected(step(combine(eq(ZERO / ZERO, 0))))


def test_a_guard_that_is_not_needed_assumes_nothing():
    assert printing(step(same(1 / x)), facts=[x > 0], guards=[assume(x > 0), assume(ne(x, 0))]).assumes == ()


def test_a_supposed_line_stands_in_a_block_that_names_the_supposition():
    block = Supposing("suppose", [FALSE_LINE], [step(FALSE_LINE)], [])
    assert shown(block) == (Block("suppose", (FALSE_LINE,), (Line("algebra", FALSE_LINE, None, True, 0),)),)
    assert printing(block).assumes == () and printing(block).theorems[0].claim is FALSE_LINE
    rejected(block, step(FALSE_LINE))
    rejected(block._replace(claims=[eq(P(A), 1)]))
    rejected(block, Supposing("case", [x > 0], [step(FALSE_LINE)], []))
    assert shown(Supposing("case", [FALSE_LINE], [Supposing("case", [x > 0], [step(FALSE_LINE)], [])], []))
    proof = Proof(assume(FALSE_LINE))
    rejected(block._replace(items=[proof]), proof)


def test_a_supposition_may_be_written_either_way_round():
    for supposed in (signed(x < 0), signed((x < 0).mirrored)):
        line = step(combine(x <= 0, [(1 if supposed.signs == {-1} else -1, assume(supposed))]))
        assert shown(Supposing("suppose", [Graph(()), x < 0], [line], []))
        rejected(Supposing("suppose", [x <= 0], [line], []))


def test_what_a_block_assumes_of_the_task_s_conditions_is_listed():
    block = Supposing("suppose", [x > 0], [step(P(B) > 0)], [])
    evidence = Proofs([Proof(combine(ONE > 0), [block])], even())
    assert certify(Facts(), Prove((ONE > 0,), (P(B) > 0,)), evidence).assumes == (P(B) > 0,)


def test_a_new_letter_names_one_probability():
    def let(*namings):
        return Supposing("let", namings, list(map(step, namings)), [])

    assert printing(let(eq(P(A), x), eq(P(B), y))).assumes == ()
    for namings in ([FALSE_LINE], [P(A) > x], [eq(y**2, x)], [eq(P(A), x), eq(P(B), x)]):
        rejected(let(*namings))
    rejected(let(eq(P(A), x)), facts=[x > 0])


def test_a_region_s_letter_means_nothing_else():
    letters = [Letter("x", P(A)), Letter("z", P(~A))]
    assert shown(Legend(letters), step(same(letters[0] * y)))[0] == Legend(tuple(letters))
    rejected(Legend([letters[0], Letter("x", P(~A))]))
    rejected(Legend(letters[:1]), Legend(letters[1:]), step(same(y + letters[0] * x)))


def test_a_sentence_states_only_what_is_proved():
    def sentences(hole):
        inner = Text("as {null}", null=hole)
        return [inner, Text("{claim}", claim=inner), Text("{claim}", claim=Joined([x, hole]))]

    for hole in (x > 0, assume(x > 0)):
        for sentence in sentences(hole):
            assert "x > 0" in str(shown(sentence, facts=[x > 0])[0])
            assert "x > 0" in str(shown(step(same(x), sentence), facts=[x > 0])[0].reason)
            rejected(sentence)
            rejected(step(same(x), sentence))
    for hole in ("P(A) = 7", Run(FALSE_LINE), 0.5, combine(signed(ONE > 0)), same(1 / x)):
        for sentence in sentences(hole):
            rejected(sentence)
    assert str(shown(Text("{claim}", claim=Joined([A, B], Text(" or "))))[0]) == "A or B"


def test_a_count_in_a_reason_stands_in_its_line():
    line = combine(eq(Num(2, 4) * P(Compare(">", Count(A, B), Num(0))), P(Or(A, B)) / 2))

    def counting(count):
        return Text("{claim}", claim=Joined([Text("{claim}", claim=count)]))

    assert [str(shown(step(line, counting(count)))[0].reason) for count in (2, 4)] == ["2", "4"]
    for count in (3, 0):
        rejected(step(line, counting(count)))
    rejected(counting(2))


def test_where_a_fact_came_from_is_the_reader_s_word():
    origin = Text("the row for {name}", name="rain")
    evidence = Proofs([Proof(combine(ONE > 0), [origin])], even())
    assert certify(Facts([Fact(1, (), origin=origin)]), Prove((ONE > 0,)), evidence).arguments[0].items == (origin,)
    rejected(origin)


def test_substeps_are_checked_like_any_line():
    inner = Step("algebra", same(P(B)))
    (line,) = printing(Step("algebra", same(P(A)), None, [inner])).arguments[0].items
    assert line.substeps == (Line("algebra", eq(P(B), P(B)), number=0),) and line.number == 1
    refused(printing, Step("algebra", same(P(A)), None, [Step("algebra", assume(FALSE_LINE))]))
