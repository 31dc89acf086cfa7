"""A hint that shows a line, or a piece of one, is accepted when that is pasted in.

In each case «» marks where the piece goes. A hint that quotes its two readings needs no more. For any other, the case
lists the pieces, which the hint has to show.
"""

import ast
import re
import sys
from pathlib import Path

import pytest

import bayes_sym
from bayes_sym import InputError, Problem
from bayes_sym.language import Text

TWO = "P(A) = 0.5; P(B) = 0.4\n"
BALL = "Ball in {white, black}; Bucket in {A, B}; trials: Ball | Bucket\n"
DICE = "X in {1..6}; Y in {1..6}; P(A) = 0.5\n"
SIX = "trials: six; P(six) = 1/6\n"
RAIN = "chain: rain; P(rain[1]) = 0.5\n"
ROWS = RAIN + "P(rain[n+1] | rain[n]) = 0.7; P(rain[n+1] | not rain[n]) = 0.2\n"
CASES = [
    (TWO + "P(C) = 0.1\nexclusive: A, «B and C»", "B, C"),
    # Step n
    ("Weather in {sun, rain}\n«chain: Weather by day»", "chain: Weather"),
    (SIX + "«least n P(six[n]) > 0.9»", "least n: P(count(six[1..n]) >= 1) > 0.9"),
    (ROWS + "P(rain[«n + k»]) = ?", "n + 1"),
    (ROWS + "P(count(rain[«6..1»]) = 1) = ?", "1..6"),
    (ROWS + "P(«rain») = ?", "rain[2]"),
    (ROWS + "P(«2 rain») = ?", "rain[2]"),
    (RAIN + "«P(rain[n+2] | rain[n]) = 0.7»", "P(rain[n+1] | rain[n]) = 0.7"),
    ("trials: win; P(win) = 0.6\nE(«first(win[2])») = ?", "first(count(win) = 3)"),
    (SIX + "let X = first(six)\n«P(X)» = ?", "P(X = n)"),
    ("P(six) = 1/6\n«P(A) = 0.5»\nE(first(six)) = ?", "trials: six"),
    ("P(A) = 0.5\n«X ~ Binomial(n, 0.5) | A»", "trials: hit | A; let X = count(hit[1..n])"),
    # Random variables
    (DICE + "P(«X + Y mod 2» = 0) = ?",),
    (DICE + "P(«X mod 2 * Y» = 0) = ?",),
    (DICE + "«E(X - 1)^2» = ?",),
    (DICE + "«EX^2» = ?",),
    (DICE + "P(«XY») = ?",),
    (DICE + "«E(X, Y)» = ?", "E(X | A)"),
    (DICE + "E(«E(X | Y)») = ? «»", ("X", "by total-expectation over X")),
    (DICE + "E(«max(X[1])») = ?", "max(X, Y)"),
    (DICE + "E(X + «A») = ?", "count(A)"),
    (DICE + "«»\nE(X + Z) = ?", "Z in {1..6}", "variable: Z"),
    ("variable: X\n«»\nP(X > 1) = ?", "X in {1..6}"),
    ("«variable: X Y»", "variable: X, Y"),
    ("«X ~ Binomial(3)»", "X ~ Binomial(10, 0.3)"),
    ("«X ~ H(10, 4, 3)»", "urn: Ball from 4 red, 6 other; let X = count(red[1..3])"),
    ("N in {0..2}\nX ~ uniform {«1..N»}", "1..6"),
    (DICE + "P(X = k) = 1/6 «for k = 1 )»", "for k in {1..4}"),
    (DICE + "P(X = k) = 1/6 for k in «A»", "{1..4}"),
    (DICE + "«P(A | X = k) > 0» for k in X", "P(A | X = k) >= 0.1"),
    # Two readings
    ("P(A) = «1/6/1/3»",),
    ("P(A) = «0.1/1/3»",),
    ("P(A) = «1/2%»",),
    ("P(A) = «0·3»",),
    ("P(A) = «2·5%»",),
    ("P(A) = «0.08(3)»",),
    ("P(A) = 1/«1,000»",),
    ("X in {10, 100, «1,000»}",),
    ("X in {«7,5», 1,25}",),
    ("P(A)=2/«5!=»1/60",),
    ("«0 < P(A), P(B) < 1»",),
    ("«1 ≥ p, q, r ≥ 0»",),
    ("P(smoker) = 0.3; P(«non-smoker») = 0.7",),
    ("P(A) = «base-rate»",),
    ("P(A) = «1 : 3»",),
    ("odds(A) = «1 in 4»",),
    ("odds(A) = «1 : 3 × 8»",),
    ("P(A) = «0.6 P(B)» = 0.3",),
    ("P(A) = «C_2^5»",),
    ("P(A) = «2C5»",),
    ("P(A) = «C52»/100",),
    ("P(A) = «sqrt2»/2",),
    ("«- P(A)» = 0.3",),
    (TWO + "«(2)(»1 - P(A)) = ?",),
    (TWO + "P(«not AB») = 0.1",),
    (TWO + "P(«非AB») = 0.1",),
    (TWO + "P(«AC») = 0.1",),
    (TWO + "P(«AUC») = 0.1",),
    (TWO + "P(«AnC») = 0.1",),
    (TWO + "P(«A.B») = 0.1",),
    (TWO + "P(A «I» B) = 0.1",),
    (TWO + "P(B | «Ac») = 0.1",),
    ("P(rain) = 0.3; prove: P(«rian») = 0.3",),
    # Numbers
    ("P(A) = «0,5»", "0.5"),
    ("P(A) = «0。5»", "0.5"),
    ("P(A) = «0.(3)»", "0.3̇"),
    ("P(A) = «(0, 25)»", "0.25"),
    ("P(A) = «0.0833…»", "0.083̇"),
    ("P(A) = 0.3«k»", '"k"'),
    ("P(A) = 1/«e»", '"e"'),
    ("P(A) = p; P(B) = «pq»", "p * q", '"pq"'),
    ("P(A) = 0.5; P(B) = «A»", "P(A)"),
    ("P(A) = 0.5; P(B) = «count(A)»", "P(A)", "C(4, 2)", "sum(X, P(X))", "P(count(A, B) = 1)"),
    ("«P(A) = 1 : 2 : 3»", "P(A) : P(B) : P(C) = 5 : 4 : 6"),
    ("Weather in {rain, sun}; P(run) = «Σ» P(run, Weather)", "Σ_Weather"),
    ("Weather in {rain, sun}; P(run) = «Σ_i P(run)»", "Σ_Weather P(run, Weather)"),
    # Events
    (TWO + "P(«A/B») = 0.1", "A | B"),
    (TWO + "P(«A if B») = 0.1", "A | B"),
    (TWO + "«P(A | B | C)» = 0.1", "P(A | B and C)"),
    (TWO + "P(«A + B and C») = 0.1", "(A + B) and C", "A + (B and C)"),
    (TWO + "P(«both») = 0.1", "A and B", '"both"'),
    ("P(«heavy rain») = 0.1", '"heavy rain"'),
    ('P(«"any text») = 0.1', '"any text"'),
    ("P(«R@D») = 0.1", '"R&D #1"'),
    ("«»\nP(H) = 0.5; P(«HH») = ?", ("trials: H", "H[1], H[2]"), ("", "H")),
    ("«»\nP(D) = 0.1; P(+ | D) = 0.9; P(- | not D) = 0.9", 'Test in {"+", "-"}'),
    ("P(rain) = 0.3; P(«rian») = ?", "rain"),
    (TWO + "P(«A和B») = ?", "A and B"),
    ("X in {1..6}; P(«1») = 0.1", "X = 1"),
    ("X in {1..6}; let T = 2 X; P(«T») = 0.1", "T = 2"),
    ("«»\nP(W = rain) = 0.1", "W in {rain, other}"),
    ("«»\nP(X > 3) = 0.1", "X in {1..6}"),
    ("X in {«6..1»}", "1..6"),
    ("X in {«very high», low}", '"very high"'),
    ("X in «rain, sun»", "{rain, sun}"),
    ("W in {rain, sun}; P(«W > 1») = 0.1", "rain"),
    ("W in {rain, sun}; P(«W») = 0.1", "rain"),
    ("X in {a, b}; Y in {a, c}; P(«a») = 0.1", "X = a", "Y = a"),
    ("X in {Y, b}; Y in {b, c}; P(«X = Y») = 0.1", "X in {Y}"),
    ("let E = A or B; P(«A = yes») = 0.1", "A", "not A"),
    # Statements
    ("P(A) = 0.5; «P(A)»", "P(A) = 0.5", "P(A) = ?"),
    ("«a, b > 0»", "a > 0, b > 0"),
    ("«let Weekend Sat»", "let Weekend = Sat or Sun"),
    ("«part:»", "part a"),
    (TWO + "P(A | B) «= ? bayes»", "= ? by bayes"),
    (TWO + "«A与B不独立»", "P(A and B) != P(A) P(B)"),
    (TWO + "(a) P(C) = 0.1; P(C) = ?\n«(i)»\nP(A) = ?", "part i"),
    ("«graph: B - A»", "graph: B -> A, E -> A, A -> J"),
    ("W in {rain, sun}; graph: «rain» -> A", "W"),
    # Draws
    ("«»\nP(heads) = 0.5; P(heads[2]) = ?", "trials: heads"),
    ("«trials: 3»", "trials: Ball | Bucket"),
    ("«trials: Ball Bucket»", "trials: Ball | Bucket"),
    ("«urn: Ball 7 white»", "urn: Ball from 7 white, 3 black"),
    ("Ball in {white, black}; «trials: white»", "trials: Ball"),
    ("«let Ball = A or B»; trials: Ball", "Ball in {white, black}"),
    ("Box in {one, two}; urn: Ball from 1 red | two; urn: Ball from 2 red «»", "| Box = one"),
    (BALL + "«update: Bucket | white»", "update: Bucket after white, black"),
    (BALL + "update: Bucket after «2 white»", "white, white, black", "(2 white, 1 black)"),
    (BALL + "update: Bucket after «white[1], white[1]»", "white[1], white[2]"),
    (BALL + "update: «white» after A", "white[2]"),
    (BALL + "P(«white, white») = ?", "white[1], white[2]"),
    (BALL + "P(«white and black») = ?", "white[1], black[2]"),
    (BALL + "P(«2 white, 1 white») = ?", "white[1], white[2]"),
    (BALL + "P(«3 white, 2 black or 4 white, 1 black») = ?", "(3 white, 2 black) or (4 white, 1 black)"),
    (BALL + "P(«white[1..3]») = ?", "count(white[1..3]) = 2"),
    (BALL + "P(count(white[«6..1»]) = 1) = ?", "1..6"),
    (BALL + "P(A | «white») = 0.5", "white[1]"),
    (BALL + "independent: A, rain | «white»", "white[1]"),
    ("Day in {1..7}; trials: Day\nE(«distinct(Day[1], Day[2])») = ?", "distinct(Day[1..23])"),
    (DICE + "trials: X; trials: Y\nE(«sum(X[1..3] + Y[1..3])») = ?", "sum(X[1..3]) + sum(Y[1..3])"),
    ("urn: X from 3 «1»", '"1"'),
    ("urn: X from «1..20»", "{1..20}"),
    ("P(A) = «(1/2)^2n»",),
    ("«A and B» are independent of C", "(A, B)"),
    ("A is independent of «B and C» given D", "(B, C)"),
    ("prove: «A, B» are disjoint from C", "(A or B)"),
    ("A与«B、C»独立", "(B, C)"),
    ("X in {1..6}; trials: X; P(«distinct(X)» = 2) = ?", "distinct(X[1..3])"),
    ("X in {1..6}; trials: X; E(«max(X)») = ?", "max(X[1..3])"),
    ("N in {2, 3}; «urn: X from {1..N}»", "urn: X from {1..3} | N = 3"),
    ("P(A) = 0.5; P(B) = 0.5\nprove: «independent: A, B»", "independent(A, B | C)"),
]
MARKED = re.compile("«(.*?)»")
READING = Path(bayes_sym.__file__).parent / "reading"
# Hints about other files than the problem's own, and about teaching, are tested with those.
ELSEWHERE = {"tables", "bif.py", "decoding.py", "networks.py", "answers.py"}
ELSEWHERE |= {"notes.py", "around_tasks.py", "vary.py", "variants.py"}


@pytest.fixture(autouse=True)
def with_origins(monkeypatch):
    """Each sentence remembers the lines of source that made it."""
    made = Text.__init__

    def remembering(self, template, /, **holes):
        made(self, template, **holes)
        frame, self.origins = sys._getframe(1), set()
        while frame:
            self.origins.add((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back

    monkeypatch.setattr(Text, "__init__", remembering)


def hint_for(text):
    with pytest.raises(InputError) as caught:
        Problem.parse(MARKED.sub(r"\1", text))
    return caught.value.hint


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].splitlines()[-1])
def test_what_a_hint_shows_is_accepted(case):
    text, *shown = case
    hint = hint_for(text)
    shown = shown or re.findall("`(.*?)`", hint.plain())
    assert len(shown) == 2 or case[1:]
    for pieces in ([pieces] if isinstance(pieces, str) else list(pieces) for pieces in shown):
        assert all(piece in hint.plain(lang) for piece in pieces for lang in ("en", "zh")), hint
        assert Problem.parse(MARKED.sub(lambda _, pieces=pieces: pieces.pop(0), text)).sheet.parts


def hints_in(tree):
    """Each call that makes a hint: what is kept as `hint`, follows a cause, or is given to the parser."""
    for node in ast.walk(tree):
        name = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
        if name in ("two_readings", "write_either", "write_it_as"):
            yield node
        if isinstance(node, ast.Assign) and "hint" in ast.unparse(node.targets):
            places = [node.value]
        elif name in ("unexpected", "expect", "finish"):
            places = node.args
        elif name in ("error", "InputError"):
            causes = [at for at, own in enumerate(node.args) if re.match(r"cause$|Text\(", ast.unparse(own))]
            places = node.args[causes[0] + 1 :] if causes else []
        else:
            continue
        for call in (inner for place in places for inner in ast.walk(place) if isinstance(inner, ast.Call)):
            if getattr(call.func, "id", "") == "Text" and shows_a_line(call):
                yield call


def shows_a_line(call):
    holes = {keyword.arg for keyword in call.keywords} - {"limit", "names", "keyword", "expected", "closer"}
    return bool(holes or re.search(r"\bas (?!it)|\([A-Z]", call.args[0].value))


def test_no_hint_that_shows_a_line_is_left_out():
    reached = set().union(*(hint_for(text).origins for text, *_ in CASES))
    hints = [
        (path, call)
        for path in sorted(READING.rglob("*.py"))
        if ELSEWHERE.isdisjoint(path.relative_to(READING).parts)
        for call in hints_in(ast.parse(path.read_text(encoding="utf-8")))
    ]
    left_out = [
        f"{path.name}:{call.lineno}"
        for path, call in hints
        if not any((str(path), line) in reached for line in range(call.lineno, call.end_lineno + 1))
    ]
    assert len(hints) > 50
    assert not left_out, "each of these needs a case above"
