"""`trials:` and `urn:`: the notation, the printed forms, and every answer against a list of all sequences."""

import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest
import sympy

from bayes_sym import InputError, Problem

BUCKETS = """
Bucket in {A, B}
Ball in {white, black}
uniform: Bucket
trials: Ball | Bucket
P(white | A) = 0.7
P(white | B) = 0.3
"""
BOXES = """
Box in {one, two}
uniform: Box
urn: Ball from 7 white, 3 black | Box = one
urn: Ball from 3 white, 7 black | Box = two
"""
CARDS = "urn: Card from 4 ace, 48 other"
DICE = "Die in {1..6}\nuniform: Die\ntrials: Die\nlet Even = Die in {2, 4, 6}"
UNKNOWN_PRIOR = BUCKETS.replace("uniform: Bucket", "")


def rules(result):
    return {step.rule for step in result.steps}


@pytest.mark.parametrize(
    ("facts", "task", "value", "rule"),
    [
        (BUCKETS, "P(white)", "1/2", "total-probability"),
        (BUCKETS, "P(A | white)", "7/10", "bayes"),
        (BUCKETS, "P(A | Ball[1] = white, Ball[2] = white)", "49/58", "independence"),
        (BUCKETS, "P(A | 3 white, 2 black)", "7/10", "binomial"),
        (BUCKETS, "P(A | 3 white and 2 black)", "7/10", "binomial"),
        (BUCKETS, "P(A | 478 white, 476 black)", "49/58", "binomial"),
        (BUCKETS, "P(A and 3 white, 2 black)", "3087/20000", "product-rule"),
        (BUCKETS, "P(white[3] | white[1], white[2])", "37/58", "total-probability"),
        (BUCKETS, "P(white[11] | 7 white, 3 black)", "1705/2482", "independence"),
        (BUCKETS, "P(white[1] | 6 white, 4 black)", "3/5", "definition"),
        (BUCKETS + "P(white) = 0.5", "P(white[9])", "1/2", "trials"),
        (UNKNOWN_PRIOR + "P(A) = 3 P(B)", "P(A | black[1], black[2])", "27/76", "bayes"),
        (BOXES, "P(one | 3 white, 2 black)", "5/6", "hypergeometric"),
        (CARDS, "P(ace[2] | ace[1])", "1/17", "hypergeometric"),
        (CARDS, "P(ace[52])", "1/13", "hypergeometric"),
        (CARDS, "P(count(ace[1..13]) >= 2 | count(ace[1..13]) >= 1)", "5359/14498", "complement"),
        (DICE, "P(Die[1] + Die[2] = 7)", "1/6", "counting"),
        (DICE, "P(count(Die[1..4] = 6) >= 1)", "671/1296", "complement"),
        (DICE, "P(count(Even[1..10]) = 5)", "63/256", "binomial"),
        ("C in {r, g, b}\ntrials: C\nP(r) = 0.5\nP(g) = 0.3", "P(2 r, 2 g, 1 b)", "27/200", "multinomial"),
        ("trials: heads\nP(heads) = 1/3", "P(2 heads, 1 not heads)", "2/9", "binomial"),
        ("urn: 球 from 7 白, 3 黑", "P(2白，1黑)", "21/40", "hypergeometric"),
        (
            "urn: Ball from 2 white, 1 black\nBall in {red, black, white}",
            "P(red[2] or black[3])",
            "1/3",
            "hypergeometric",
        ),
    ],
)
def test_a_value_and_its_rule(facts, task, value, rule):
    result = Problem(facts).solve(task)
    assert (result.status, result.by, str(result.value)) == ("solved", "proof", value)
    assert rule in rules(result)


def test_a_count_is_one_step_however_many_draws():
    few, many = (Problem(BUCKETS).solve(f"P(A | {n + 2} white, {n} black)") for n in (2, 2000))
    assert len(few.steps) == len(many.steps)
    assert "C(6, 4) P(white | A)^4 P(black | A)^2" in few.to_text(detail="full")


def test_a_long_sum_is_evaluated():
    result = Problem("trials: win\nP(win) = 1/3").solve("P(count(win[1..900]) >= 300)")
    assert result.by == "evaluation"
    assert result.value == Fraction(sum(comb(900, k) * 2 ** (900 - k) for k in range(300, 901)), 3**900)


def test_parameters_stay_symbols():
    p, q = sympy.symbols("p q")
    facts = "Toss in {H, T}\ntrials: Toss | bent\nP(bent) = q\nP(H | bent) = p\nP(H | not bent) = 1/2"
    top = q * p**2 * (1 - p)
    assert sympy.simplify(Problem(facts).solve("P(bent | 2 H, 1 T)").value - top / (top + (1 - q) / 8)) == 0


def test_an_urn_whose_condition_may_be_impossible():
    result = Problem(BOXES.replace("uniform: Box", "P(one) = q")).solve("P(white[1], white[2])")
    assert result.value.subs("q", 1) == sympy.Rational(7, 15)
    assert result.assumes == []


@pytest.mark.parametrize(
    ("facts", "task", "status"),
    [
        ("urn: Item from 8 good, 2 bad", "P(good[4] | 3 bad) = ?", "undefined"),
        (UNKNOWN_PRIOR, "P(2 white) = ?", "bounded"),
        (BUCKETS + "P(white[2], white[3]) = 0.3", "P(A) = ?", "inconsistent"),
        ("urn: Ball from 7 white, 3 black\nP(white) = 0.5", "P(white[2]) = ?", "inconsistent"),
        (BUCKETS, "prove: independent(white[1], Ball[2] | Bucket)", "proved"),
        (BUCKETS, "prove: independent(white[1], white[2] | A)", "proved"),
        (BUCKETS, "prove: independent(white[1], white[2])", "refuted"),
        (BUCKETS, "prove: independent(white[1], (2 white) | A)", "refuted"),
        (CARDS, "prove: independent(ace[1], ace[2])", "refuted"),
        (UNKNOWN_PRIOR, "prove: P(white[1], black[2]) = P(black[1], white[2])", "proved"),
    ],
)
def test_other_outcomes(facts, task, status):
    assert Problem.parse(f"{facts}\n{task}").run()[0].status == status


def test_nothing_is_said_of_draws_and_a_stranger():
    assert Problem(BUCKETS, "P(rain) = 1/2").solve("P(rain | white[2])").status != "solved"
    two = Problem("trials: a\ntrials: b\nP(a) = P(b) = 1/2\nindependent: a[1], b[1]")
    assert two.solve("P(a[2], b[2])").status != "solved"


@pytest.mark.parametrize(
    ("facts", "line", "words"),
    [
        (BUCKETS, "P(A | white, black) = ?", "white[1], black[2]"),
        (BUCKETS, "P(white | white) = ?", "white[1], white[2]"),
        (BUCKETS, "P(white and black) = ?", "white[1], black[2]"),
        (BUCKETS, "P(white, white) = ?", "white[1], white[2]"),
        (BUCKETS, "P(A | white) = 0.7", "every draw"),
        (BUCKETS, "P(white | rain) = 0.7", "every draw"),
        (BUCKETS, "independent: A, rain | white", "every draw"),
        (BUCKETS, "P(white[0]) = ?", "from 1"),
        (BUCKETS, "P(white[1.5]) = ?", "whole"),
        (BUCKETS, "P(white[1..3]) = ?", "count("),
        (BUCKETS, "P(count(white[3..1]) = 1) = ?", "empty"),
        (BUCKETS, "P(A[2]) = ?", "trials: Bucket"),
        (BUCKETS, "P(2 white, 1 white) = ?", "twice"),
        (BUCKETS, "P(3 white, 2 black or 4 white, 1 black) = ?", "brackets"),
        (BUCKETS, "P(99999 white, 2 black) = ?", "100000"),
        (BUCKETS, "P(count(white[1..1000000000000]) = 1) = ?", "100000"),
        (BUCKETS, "trials: Ball", "already says"),
        (BUCKETS, "urn: Ball from 1 white", "already says"),
        (BUCKETS, "trials: white", "trials: Ball"),
        (BUCKETS, "trials: win | white", "white[2]"),
        (CARDS, "P(ace[53]) = ?", "urn of 52"),
        (CARDS, "P(4 ace, 49 other) = ?", "urn of 52"),
        (BOXES, "urn: Ball from 1 white | one", "already says"),
        ("", "urn: Ball from 0 white", "empty"),
        ("", "urn: Ball from 2.5 white", "whole"),
        ("", "urn: Ball from 2 white, 3 white", "twice"),
        ("", "urn: Ball 2 white", "from 7 white"),
    ],
)
def test_a_refusal_names_its_line(facts, line, words):
    with pytest.raises(InputError) as caught:
        Problem.parse(f"{facts}\n{line}\nP(A) = ?" if "?" not in line else f"{facts}\n{line}")
    assert words in str(caught.value)
    assert caught.value.place.line == facts.count("\n") + 2


def test_too_many_ways_are_refused():
    with pytest.raises(InputError, match="too many draws"):
        Problem(DICE).solve("P(count(Die[1..9000] = 1) > count(Die[1..9000] = 2))")


# Against a list of all sequences

COLOURS = ("red", "green", "blue")
DRAWS = 7


def random_event(chance, depth=0):
    """An event as text, and as a test of the case and the sequence."""
    colour, first, kind = chance.choice(COLOURS), chance.randint(1, DRAWS), chance.randrange(5 if depth else 8)
    if kind == 0:
        return f"{colour}[{first}]", lambda case, drawn: drawn[first - 1] == colour
    if kind == 1:
        first, last, least = *chance.choice([(1, DRAWS), (first, DRAWS), (1, first)]), chance.randint(1, 3)
        sign, compare = chance.choice([(">=", int.__ge__), ("<", int.__lt__), ("=", int.__eq__), ("!=", int.__ne__)])
        text = f"count({colour}[{first}..{last}]) {sign} {least}"
        return text, lambda case, drawn: compare(drawn[first - 1 : last].count(colour), least)
    if kind == 2:
        reds, greens = chance.randint(1, 3), chance.choice([0, 1, 4])
        wanted = ["green"] * greens + ["red"] * reds
        return f"({reds} red, {greens} green)", lambda case, drawn: sorted(drawn[: reds + greens]) == wanted
    if kind == 3:
        return "h1", lambda case, drawn: case == "h1"
    if kind == 4:
        return f"X[1] = X[{max(first, 2)}]", lambda case, drawn: drawn[0] == drawn[max(first, 2) - 1]
    (left, is_left), (right, is_right) = random_event(chance, 1), random_event(chance, 1)
    if kind == 5:
        return f"(({left}) or ({right}))", lambda *outcome: is_left(*outcome) or is_right(*outcome)
    if kind == 6:
        return f"(({left}) and not ({right}))", lambda *outcome: is_left(*outcome) and not is_right(*outcome)
    return f"(({left}) and ({right}))", lambda *outcome: is_left(*outcome) and is_right(*outcome)


def sequence_probability(balls, drawn, replaced):
    left, found = dict(balls), Fraction(1)
    for colour in drawn:
        found *= Fraction(max(left[colour], 0), sum(left.values()))
        left[colour] -= not replaced
    return found


@pytest.mark.parametrize("seed", range(12))
def test_random_events_against_all_sequences(seed):
    chance, replaced = random.Random(seed), seed % 2
    priors = {"h1": Fraction(1, 6), "h2": Fraction(2, 6), "h3": Fraction(3, 6)}
    urns = {
        case: dict(zip(COLOURS, [chance.randint(3, 5), chance.randint(4, 5), chance.randint(0, 3)], strict=True))
        for case in priors
    }
    lines = [
        "H in {h1, h2, h3}",
        "X in {red, green, blue}",
        *(f"P({case}) = {prior}" for case, prior in priors.items()),
    ]
    for case, balls in urns.items():
        if replaced:
            lines += (f"P({colour} | {case}) = {count}/{sum(balls.values())}" for colour, count in balls.items())
        else:
            lines.append(f"urn: X from {', '.join(f'{count} {colour}' for colour, count in balls.items())} | {case}")
    problem = Problem(*lines, *["trials: X | H"] * replaced)
    outcomes = [
        (priors[case] * sequence_probability(urns[case], drawn, replaced), case, drawn)
        for case in priors
        for drawn in product(COLOURS, repeat=DRAWS)
    ]
    for _ in range(8):
        (event, happens), (given, is_seen) = random_event(chance), random_event(chance)
        seen = [outcome for outcome in outcomes if is_seen(*outcome[1:])]
        whole, part = (sum(weight for weight, *rest in seen if test(*rest)) for test in (is_seen, happens))
        result = problem.solve(f"P({event} | {given})")
        assert (result.status, result.value) == (("solved", part / whole) if whole else ("undefined", None)), (
            event,
            given,
        )


@pytest.mark.parametrize(
    "facts",
    [
        "urn: X from {0.5, 1} | a; urn: X from {1/2, 2} | b",
        "X ~ uniform {0.5, 1} | a; X ~ uniform {1/2, 2} | b",
        "urn: X from {50%, 1} | a; urn: X from {1/2, 2} | b; X in {0.5, 1, 2}",
    ],
)
@pytest.mark.parametrize("spelling", ["0.5", "1/2"])
def test_a_number_is_one_value_however_each_line_spells_it(facts, spelling):
    problem = Problem.parse(f"Box in {{a, b}}; uniform: Box; {facts}")
    assert problem.solve(f"P(X = {spelling})").value == sympy.Rational(1, 2)


@pytest.mark.parametrize("contents", ["{0.5, 1/2, 1}", '3 "1", 2 "1.0"', "3个白球, 2白球, 1个黑球", "3个白球, 2只白球"])
def test_an_urn_lists_no_value_twice_in_two_spellings(contents):
    with pytest.raises(InputError, match="listed twice"):
        Problem.parse(f"urn: X from {contents}; note: {{P(白球)}}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("X ~ uniform {1..3..5}", "range is empty"),
        ("let 0.3 = A", "cannot stand here"),
        ("X in {-1, 0, 1}; let Y = a X + 3; P(Y) = ?", "as it has a in it"),
        ("Toy in {1..5}; trials: Toy; E(first(distinct(Toy) = 5)) = ?", "only count and sum"),
        ("trials: H; least n: P(abs(count(H[1..n])/n - 1/2) <= 0.1) >= 0.9", "the parameter n cannot"),
        ("Step in {1, 2}; trials: Step; E(first(sum(Step) = n)) = ?", "the parameter n cannot"),
    ],
)
def test_a_refusal_names_its_cause(line, words):
    with pytest.raises(InputError, match=words):
        Problem.parse(line)
