"""Steps and draws with a letter for their number, and what they become when it gets a value."""

from fractions import Fraction

import pytest
from terms.formed import DIE, A, ill_formed, x, y

from bayes_sym.terms.arithmetic import ONE, ZERO, Add, Neg, Num
from bayes_sym.terms.base import IllFormed
from bayes_sym.terms.draws import Draw, Fold, Occurrences, Tally
from bayes_sym.terms.events import Compare, Count, In, Is, Not, Value
from bayes_sym.terms.functions import Greatest, Least
from bayes_sym.terms.quantities import P
from bayes_sym.terms.steps import (
    ChainStep,
    LeastWhole,
    NthDraw,
    Onward,
    StepCount,
    TransitionEntry,
    all_letters,
    is_unending,
    letter_and_offset,
    shifted,
    spelled_out,
    with_letter,
)
from bayes_sym.terms.waiting import First, Streak, Through

die, TWO = Value(DIE), Num(2)
COUNT = Through("sum", 1, False, Count(A), x)


def step(offset, letter="", source=DIE):
    return ChainStep(source, letter, offset)


def test_a_step_is_named_by_its_number():
    steps = [step(0), step(0, "x"), step(10, "x"), step(-1, "x")]
    assert [own.name for own in steps] == ["Die[0]", "Die[x]", "Die[x+10]", "Die[x-1]"]
    assert [own.number for own in steps] == [ZERO, x, x + 10, x - 1]
    assert (
        step(0).values == DIE.values and step(0).next is step(1) and NthDraw(DIE, "x", 0).next is NthDraw(DIE, "x", 1)
    )
    first = Is(step(1, source=A.variable), 0)
    assert first.variable.events == (first, Not(first))
    for source, offset in [(DIE, -1), (step(1), 1), (Draw(DIE, 2), 1)]:
        ill_formed(ChainStep, source, "", offset)


def test_a_letter_plus_a_whole_number():
    numbers = [x, TWO, -TWO, 1 + x - 3, TWO + 1]
    assert list(map(letter_and_offset, numbers)) == [("x", 0), ("", 2), ("", -2), ("x", -2), ("", 3)]
    for number in (x + y, 2 * x, -x, Num(1, 2), -Num(1, 2)):
        with pytest.raises(IllFormed):
            letter_and_offset(number)
    assert [shifted(x + y, offset) for offset in (0, 1, -2)] == [x + y, Add(x, y, ONE), Add(x, y, Neg(TWO))]
    assert shifted(x * y, Fraction(1, 2)) is Add(x * y, Num(1, 2))


def test_an_entry_is_between_two_values():
    assert TransitionEntry(0, 2, DIE, x).after == TransitionEntry(2, 0, DIE, x).before == 2
    for before, after in [(-1, 0), (3, 0), (0, -1), (0, 3)]:
        ill_formed(TransitionEntry, before, after, DIE, x)
    assert Onward("x", "0", ()).horizon is Neg(ZERO)


def test_the_letters_of_a_term():
    term = P(step(1, "y").events[0] & step(1).events[0] & Compare("=", COUNT, x) & A)
    assert all_letters(term) == [x, y]
    terms = [First(A), step(0, "x").events[0], step(0).events[0], A, x]
    assert list(map(is_unending, terms)) == [True, True, False, False, False]


def test_a_value_is_put_in_the_numbers_of_steps():
    def forms(variable):
        return P(variable.events[0] & In(variable, (0, 1)) & Compare("=", Value(variable), y) & step(0, "y").events[0])

    for before, value, after in [
        (step(1, "x"), TWO, step(3)),
        (step(1, "x"), y + 1, step(2, "y")),
        (NthDraw(DIE, "x", -1), TWO, Draw(DIE, 1)),
        (NthDraw(DIE, "x", -1), y, NthDraw(DIE, "y", -1)),
    ]:
        assert with_letter(forms(before), x, value) is forms(after)
    with pytest.raises(IllFormed):
        with_letter(LeastWhole(x, x > y), y, ONE)


def test_a_sum_that_is_put_first_in_a_sum_needs_no_brackets():
    assert with_letter(Add(x, y, x), x, y + 1) is Add(y, ONE, y, y + 1)
    assert with_letter(y + x, x, y + 1) is Add(y, y + 1) and with_letter(x + y, x, 2 * y) is Add(2 * y, y)
    assert with_letter(x * y, x, y + 1) is (y + 1) * y


def test_a_range_that_loses_its_letter_is_written_with_its_draws():
    assert with_letter(COUNT, x, TWO) is Occurrences(1, 2, A)
    assert with_letter(COUNT, x, y) is COUNT.with_parts(Count(A), y)
    assert with_letter(COUNT, x, TWO, keeps_ranges=True) is COUNT.with_parts(Count(A), TWO)
    streak = Streak("=", COUNT, x)
    assert with_letter(streak, x, TWO) is Tally((2,), A) and with_letter(streak, x, ZERO) is Compare("=", ZERO, ZERO)
    assert with_letter(streak, y, TWO) is streak
    assert with_letter(Compare("=", COUNT, x), x, TWO) is Compare("=", Occurrences(1, 2, A), TWO)


def test_a_statistic_up_to_a_number():
    def of(name, body, is_of_a_chain, last=3):
        return spelled_out(Through(name, 2, is_of_a_chain, body, x), last)

    values, counted = [Value(step(2)), Value(step(3))], Count(DIE.events[0])
    assert [of(name, die, True) for name in ("sum", "max", "min")] == [own(*values) for own in (Add, Greatest, Least)]
    assert of("sum", counted, True) is StepCount(step(2).events[0], step(3).events[0])
    assert of("sum", counted, False) is Occurrences(2, 3, DIE.events[0]) and of("sum", die, False, 1) is ZERO
    assert of("max", counted, False) is Fold("max", range(2, 4), counted)
    with pytest.raises(IllFormed):
        of("max", die, False, 1)
