"""What people type gives what they meant, or a refusal that names the cause. `⏎` ends a line."""

import pytest

from bayes_sym import InputError, Problem

TWO = "P(A) = 0.5; P(B) = 0.4; P(AB) = 0.15⏎"


def run(text):
    return Problem.parse(text.replace("⏎", "\n")).run()


def values(text):
    return " ".join(result.to_dict().get("value", result.status) for result in run(text))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        # Divisions and numerals
        ("0.1 ÷ 1/3 = ?; 1 / 6 ÷ 1 / 3 = ?; 0.2/0.5 / 0.3/0.6 = ?; 8 ÷ 2 ÷ 2 = ?", "3/10 1/2 4/5 2"),
        ("1/2 × 1/3 ÷ 1/4 × 1/5 = ?; 1/2 ÷ 1/3 ÷ 1/4 = ?", "2/15 6"),
        ("5·4·3 = ?; 2·1/3 = ?; 2·0.5 = ?; 2 · 5 = ?; 2(0.25) = ?", "60 2/3 1 10 1/2"),
        (r"0.\dot{1}4285\dot{7} = ?; 33.3̇% = ?; 0.1̇2̇ = ?; \frac12 = ?", "1/7 1/3 4/33 1/2"),
        ("5 per cent = ?; 3 out of 10 = ?; 1 in 10,000 = ?; 1 - 1 in 10^3 = ?", "1/20 3/10 1/10000 999/1000"),
        ("vary: k in {2, 3}⏎P(A) = k in 10; P(B) = C_5^k / 20; P(A) + P(B) = ?", "7/10"),
        (r"C^2_5 = ?; ⁵C₂ = ?; {5 \choose 2} = ?; 2C_5^2 = ?; nCr(5, 2) = ?; P(5, 2) = ?", "10 10 10 20 10 20"),
        ("4!/(2!2!) = ?; (5 - 2)!=?; 5C2x0.5 = ?; 1/sqrt 4 = ?", "6 6 5 1/2"),
        ("P(A) = 1/3⏎check: P(A) = 33.3…%⏎check: P(A) = 0.33\\ldots", "correct correct"),
        # Letters and words for signs
        (TWO + "P(A'UB') = ?; P(A U not B) = ?; P(AU(BnA)) = ?; P(A n B U A' n B') = ?", "17/20 3/4 1/2 2/5"),
        (TWO + "2p(A)^2 = ?; p(A)/p(B) = ?; 𝑃(𝐴|𝐵) = ?; P(A).P(B) = ?; P(A^cB) = ?", "1/2 5/4 3/8 1/5 1/4"),
        (TWO + "P(notA) = ?; P(非A非B) = ?; P(A不发生) = ?; P(A并B) = ?; P(A非(AB)) = ?", "1/2 1/4 1/2 3/4 7/20"),
        (TWO + "let C = A U B; let r = p(A | B); P(C) = ?; r = ?", "3/4 3/8"),
        ("n = 3; P(B) = 0.4; P(A n B) = n/10; P(A | B) = ?", "3/4"),
        ("P(有病) = 0.1; P(甲中) = 0.3; P(smoker) = 0.2; P(无病) + P(甲不中) + P(nonsmoker) = ?", "12/5"),
        ("P(A1) = α; \\alpha = 0.2; P(\\bar{A}_1) = ?; P(A₁) = ?", "4/5 1/5"),
        ("T in {+, -}; P(D) = 0.1; P(+ | D) = 0.9; P(- | not D) = 0.9; P(D | +) = ?", "1/2"),
        ("prove: P(A非B) = P(A) - P(AB); prove: P(AA') = 0", "proved proved"),
        # Ratios
        ("5 : 4 = P(A) : P(B); P(B) = 0.4; P(A) = ?; P(A) : P(B) = ?", "1/2 5/4"),
        ("partition: A, B, C⏎P(A) : P(B) : P(C) = 0 : 1 : 2⏎P(C) = ?", "2/3"),
        ("a : b = 1 : 2; a + b = 1; a = ?", "1/3"),
        ("P(A) : P(B) = 2 : 3; prove: P(A) < P(B)", "proved"),
        ("odds(A) = 0.25; P(A) = ?; check: odds(A) = P(A) : P(not A) = 0.2 : 0.8", "1/5 correct"),
        # Lines
        ("已知P(A)=0.5，P(B)=0.4，且A与B相互独立，求P(AB)和P(A∪B)。", "1/5 7/10"),
        ("设A，B是两个互不相容的事件，P(A)=0.5，P(B)=0.4，则P(A∪B)=____。", "9/10"),
        ("Given that P(A) = 0.5 and P(B) = 0.4, A is independent of B. Find P(A or B).", "7/10"),
        ("P(A)=P(B)=P(C)=0.5⏎A，B，C两两独立⏎P(AB)=?；P(ABC)=?", "1/4 bounded"),
        ("P(参与)=0.3；P(成功)=0.5⏎参与与成功相互独立⏎P(参与且成功)=?", "3/20"),
        ("P(A)=0.3⏎A与B互为对立事件⏎求P(B)的值", "7/10"),
        (TWO + "判断A与B是否相互独立⏎Show that P(A) > 0", "refuted proved"),
        (TWO + "check: P(A | B) = 0.15/0.4; = 0.375⏎= 3/8; P(B) = ?", "correct 2/5"),
        ("0 < p < 1, 0 < q < 1, P(A) > 0⏎prove: p q < 1", "proved"),
        ('P("a; b") = 0.3  # c; d⏎P(not "a; b") = ?', "7/10"),
        ("check: P(not A) = 1 - k⏎P(A) = k", "correct"),
        # What only looks like those keeps its meaning
        ("C_5 = 1/2; C2 = 1/10; C_5^2 = ?; 5C2 = ?", "1/4 1/2"),
        ("A1 in {1, 2}; uniform: A1; let S = 2A1 + A1^2; P(S = 3) = ?", "1/2"),
        ("Seat in {3C2, 1A1}; uniform: Seat; P(3C2) = ?", "1/2"),
        ("urn: Ball from 3C2, 2A2; P(2C2) = ?", "3/10"),
        ("P(甲) = 0.5; P(中 | 甲) = 0.4; P(甲中) = 0.9; P(甲不中) = ?", "1/10"),
        ("odds = 1/3; p = 1/2; odds(1 - 1/4) = ?; p(odds) = ?", "1/4 1/6"),
        ("P(A) = 0.3k; P(B) = 0.2k; P(A) + P(B) = 1; k = ?", "2"),
        ("show P(A) = 0.3⏎show = 2⏎P(A) = ?", "3/20"),
        ("设备∈{甲，乙}；uniform: 设备⏎已知率=0.3⏎P(A)=已知率⏎P(甲) + P(A)=?", "4/5"),
        ("P(independent) = 0.3⏎A implies independent⏎prove: P(A) <= 0.3", "proved"),
        ("P(BUS) = P(ZnO) = P(AA) = P(Aa) = P(rain) = P(train) = P(test1) = P(test2) = 0.3; P(BUS) = ?", "3/10"),
        ("P(rain) = 0.5; P(wind) = 0.4; P(rain, wind) = 0.1; P(rain-wind) = ?", "2/5"),
        ("P(rain) = 0.3; prove: P(rain and wind) <= 0.3", "proved"),
        ("X in {100,010,001}; Y in {1,2, 3,4}; uniform: X, Y; P(X > 1) + P(Y > 1) = ?", "17/12"),
        ("0!=P(A); p^2!=1; prove: P(A) > 0", "proved"),
    ],
)
def test_what_was_meant(text, wanted):
    assert values(text) == wanted


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1. P(A) = ?⏎2.P(B) = ?⏎3、P(A) = ?⏎4) P(B) = ?", ["1", "2", "3", "4"]),
        ("Q1: P(A) = ?⏎②P(B) = ?⏎第3问：P(A) = ?⏎例4 P(B) = ?", ["1", "2", "3", "例4"]),
        ("求：（1）P(A|B)；（2）P(B|A)。", ["1", "2"]),
        ("求：⏎(i) P(A|B)⏎(ii)⏎P(B|A) = ?", ["i", "ii"]),
        ("1(a) P(A) = ?⏎1(b) P(B) = ?", ["1(a)", "1(b)"]),
        ("(1) - P(A) = ?⏎(100) P(A) = ?⏎2 P(A) = ?", [None] * 3),
    ],
)
def test_labels(text, labels):
    assert [result.part for result in run(TWO + text)] == labels


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("P(A) = 0.5; P(B) = 2e", "1:21", "e is not a word"),
        ("P(A) = 0.5 of P(B)", "1:12", "of is not a word"),
        ("P(A) = 0.3 (approx)", "1:13", "approx is not a word"),
        ("P(A) = 3成", "1:9", "成 is not a word"),
        ("So P(A) = 0.3", "1:1", "So is not a word"),
        ("P(A) = log 2", "1:8", "not a function"),
        ("P(A) = π/4", "1:8", "exactly"),
        ("P(A) = 三分之一", "1:8", "digits"),
        ("P(A) = 1/2 in 10", "1:10", "brackets"),
        ("P(A) = 0,5 P(B) = 0.4", "1:9", "0.5"),
        ("P(A) = 0.5. P(B) = 0.4", "1:11", "; between statements"),
        ("2.P(A) = 0.6⏎P(A) = ?", "1:2", "× for times"),
        ("P(A) : P(B) : P(C) = 1 : 2", "1:1", "same length"),
        ("P(ill) = 0.1⏎P(positive | ill) = 0.9⏎P(postive | not ill) = 0.1", "3:3", "positive"),
        ("P(Rain) = 0.3⏎P(wet | rain) = 0.9⏎P(wet | not rain) = 0.1", "1:3", "rain"),
        ("P(fair) = 0.5⏎P(heads | unfair) = 0.9", "2:11", "not fair"),
        ("P(下雨) = 0.3; P(迟到) = 0.2⏎P(下雨迟到) = 0.1", "2:3", "下雨 and 迟到"),
        ("P(下雨) = 0.3⏎prove: P(下语) = 0.3", "2:10", "下雨"),
        ("P(A) = prior⏎prove: P(A) = prio", "2:15", "prior"),
        ("prove: P(AB) = P(BA)", "1:18", "B and A"),
        ("Coin in {H, T}; uniform: Coin⏎P(HT) = ?", "2:3", "H[1], T[2]"),
        (TWO + "check: P(A | B) = P(AB) / P(b)", "2:29", "B"),
        (TWO + "check: P(A) = x", "2:15", "x is new"),
        (TWO + "prove: P(A) > 0; P(C) = 0.4", "2:18", "could be a fact"),
        (TWO + "若P(C)=0.3，则P(C)=?", "2:1", "若 does not say"),
        (TWO + "part a⏎P(C) = 0.1⏎(1) P(A) = ?", "2:1", "no task"),
        ("P(甲)=P(乙)=0.5⏎甲、乙两人相互独立", "2:3", "乙两人"),
    ],
)
def test_the_cause_is_named(text, place, words):
    with pytest.raises(InputError) as caught:
        run(text)
    assert str(caught.value).startswith(f"<text>:{place}: ")
    assert words in str(caught.value)


def test_python_takes_no_decimal_that_was_cut_off():
    with pytest.raises(InputError, match="cut off"):
        Problem({"P(A)": "0.333…"})


def test_a_sentence_after_a_claim_is_not_taken_for_a_fact():
    with pytest.raises(InputError, match="could be a fact"):
        Problem.parse("prove: A and B are independent; A and C are independent")


def test_conditionally_independent_needs_its_condition():
    said, stated = ("A and B are conditionally independent given C", "independent: A, B | C")
    assert (
        Problem.parse(said).sheet.parts[0].facts[0].statements
        == Problem.parse(stated).sheet.parts[0].facts[0].statements
    )
    with pytest.raises(InputError):
        Problem.parse("A and B are conditionally independent")
