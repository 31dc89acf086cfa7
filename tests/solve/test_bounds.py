"""Bounds: their values where the facts have products, and how a page says when each is reached."""

import pytest
import sympy
from random_tasks import random_task

from bayes_sym import Problem


def solved(text):
    (result,) = Problem.parse(text.replace("; ", "\n") + " = ?").run(timeout=120)
    return result


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("independent: A, B; P(A and B) = 0.12; P(A or B) = 0.58; P(A)", ("3/10", "2/5", True, True)),
        (
            "independent: A, B; P(B and A) = 0.6; P(not C and B) = 0.25; P(B | not A and C) = 0.6; P(A or B)",
            ("2*sqrt(15)/5 - 3/5", "1", True, False),
        ),
        (
            "independent: A, B | C; P(A) = 0.8; P(C | B or A) = 0.3; P(B | A or C) = 0.2; P(B | A)",
            ("sqrt(51)/28 - 1/7", "1/4", True, True),
        ),
        (
            "independent: A, B | each C; P(B) = 0.25; P(C) = 0.6; P(A or not C | C or not A) = 0.6; P(not B | C and A)",
            ("7/12", "1", True, True),
        ),
    ],
)
def test_bounds_under_independence(text, wanted):
    result = solved(text)
    assert (result.low, result.high) == tuple(map(sympy.sympify, wanted[:2]))
    assert (result.low_reached, result.high_reached) == wanted[2:]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("P(A) = 0.6; P(B) = 0.7; P(A | B)", "is reached when P(A or B) = 1, and the upper when A implies B."),
        ("P(A) = 0.9; P(B) = 0.8; P(C) = 0.7; P(A and B and C)", "the upper when C implies A and B."),
        ("P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T)", "0 < P(D | T) < 1. Neither bound is reached"),
        ("independent: A, B; P(A) = p; P(B) = 1/3; P(A or B) <= 2/3; p", "the upper when P(A or B) = 2/3."),
    ],
)
def test_a_page_says_when_a_bound_is_reached(text, sentence):
    assert sentence in " ".join(str(solved(text)).split())


def test_letters_are_brought_in_once_for_both_bounds():
    page = str(solved("P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T)"))
    assert page.count("Let x = P(D).") == page.count("Bayes' theorem") == 1


@pytest.mark.parametrize("seed", range(8))
def test_a_random_task_is_decided(seed):
    facts, asked = random_task(seed)
    assert solved("; ".join([*facts, asked])).status != "unknown"


def test_a_bound_that_divides_by_a_parameter():
    result = solved("X in {0, 1, 2}; P(X = 0) = a; P(X = 1) = 2a; P(A | X = 0) = 0.5; P(A | X = 1)")
    assert (result.status, result.to_dict()["low"], result.to_dict()["high"]) == ("bounded", "0", "1")
