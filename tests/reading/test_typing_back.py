"""Any formula that a page prints can be typed back in, from its text or from its LaTeX."""

import unicodedata

import pytest

from bayes_sym import Problem, examples
from bayes_sym.kernel.polynomial import normal
from bayes_sym.kernel.workspace import in_a_new_workspace
from bayes_sym.printing.formulas.chinese import notation_for
from bayes_sym.printing.formulas.latex import Latex
from bayes_sym.printing.formulas.notation import Notation
from bayes_sym.terms.arithmetic import Relation
from bayes_sym.terms.base import subterms
from bayes_sym.terms.steps import Onward


@in_a_new_workspace
def are_equal(first, second):
    return normal(first) == normal(second)


@pytest.mark.parametrize("name", examples.names())
def test_each_step_reads_back_as_itself(name):
    """The acceptance cases are read back where they are solved."""
    problem = Problem.parse(examples.source(name), folder=examples.FOLDER)
    assert_steps_read_back(problem, problem.run(timeout=60))


def assert_steps_read_back(problem, report):
    parts = {part.label: part for part in problem.sheet.parts}
    for result in report:
        own = Problem.of_sheet(problem.sheet, parts[result.part].scope)
        spelling = result.answer.spelling._replace(spells_out_letters=True)
        claims = (step.line.claim for step in result.answer.steps)
        is_about_the_file = not result.answer.task.text.startswith("derive")
        for side in {
            side for claim in claims if isinstance(claim, Relation) and is_about_the_file for side in claim.parts
        }:
            # The unknowns of first-step equations are names of the page, which the file does not have.
            if not any(isinstance(part, Onward) for part in subterms(side)):
                assert_reads_back(side, own, spelling)


def assert_reads_back(term, problem, spelling):
    trees = [notation_for(spelling, lang, elide=False).tree(term) for lang in ("en", "zh")]
    for printed in {text for tree in trees for text in (tree.typed, Latex().show(tree))}:
        if "…" not in printed and "dots" not in printed:
            assert are_equal(problem.expression(printed), term), printed


@pytest.mark.parametrize(
    ("facts", "typed", "chinese"),
    [
        ("P(A) = 0.5; P(B) = 0.5", "P(A and not B | not A or B) P(A)", "P(AB̄|Ā∪B)P(A)"),
        ("P(A) = 0.5; P(B) = 0.5; P(C) = 0.5", "P(C and (A or B)) + P(not (A and B))", "P(C∩(A∪B)) + P(非(AB))"),
        ("P(甲) = 0.5; P(丙) = 0.5", "P(甲, 非丙) + P(甲 或 丙)", "P(甲丙̄) + P(甲∪丙)"),
        ("P(A1) = 0.5; P(A2) = 0.5; P(C2) = 0.5", "P(A1 and not A2 and C2)", "P(A1Ā2C2)"),
        ("Blood in {A, B, AB}; P(C) = 0.5", "P(A and B) + P(AB) + P(A and C)", "P(A∩B) + P(AB) + P(AC)"),
        ("P(甲) = 0.5; P(乙) = 0.5; X in {甲乙, 丙}", "P(甲 and 乙)", "P(甲∩乙)"),
        ("P(A) = 0.5; P(B) = 0.5; P(B1) = 0.5; P(A2) = 0.5", "P(B and A) + P(A2 and B1)", "P(AB) + P(B1A2)"),
        ("Coin in {H, T}", "P(H and T)", "P(H∩T)"),
        ("P(A) = 0.5; P(U) = 0.5; P(B) = 0.5", "P(A and U and B) + P(A and A)", "P(ABU) + P(A∩A)"),
        ("trials: A; P(A) = 0.5; P(B) = 0.5", "P(A[1] and not A[2]) + P(B and A[2])", "P(A[1]Ā[2]) + P(B∩A[2])"),
        ("trials: A; P(A) = 0.5; P(A1) = 0.5", "P(A[1] | A1)", "P(A[1]|A1)"),
        ("trials: A1; P(A1) = 0.5", "P(A1[2])", "P(A1[2])"),
        ("P(下雨) = 0.5; P(不迟到) = 0.5; P(迟到) = 0.5", "P(not 下雨, not 迟到)", "P(非下雨, 不迟到)"),
        ("P(rain) = 0.5; P(run) = 0.5", "P(not rain and run) + P(rain or run)", "P(非rain, run) + P(rain或run)"),
        ("X in {1..6}", "P(not (X <= 2)) + P(X = 1 or X in {3, 4})", "P(X > 2) + P(X = 1 或 X ∈ {3, 4})"),
        ("urn: 球 from 4 红, 2 白", "P(2 红, 1 白) + P(count(红[1..3]) = 2)", "P(2红, 1白) + P(计数(红[1..3]) = 2)"),
        ("P(A | B) = p", "C(6, 3) × A_5^2 × sqrt(p) + odds(A | B)", "C₆³ × A₅² × √(p) + 几率(A|B)"),
        ("P(A) = C_6", "C(6, 3)", "C(6, 3)"),
    ],
)
def test_a_chinese_page_is_brief_only_where_it_cannot_be_misread(facts, typed, chinese):
    problem = Problem(facts)
    term, spelling = problem.expression(typed), problem.sheet.parts[0].spelling
    assert unicodedata.normalize("NFC", notation_for(spelling, "zh").show(term)) == chinese
    assert_reads_back(term, problem, spelling)


def test_a_typeset_draw_has_a_subscript():
    term = Problem("urn: Ball from 7 white, 3 black").expression("P(white[2] | Ball[1] in {black})")
    assert (
        Latex().show(Notation().tree(term))
        == r"P(\text{white}_{2} \mid \text{Ball}_{1} \in \lbrace \text{black}\rbrace)"
    )


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("P(A)P(B|A) + P(Ā)P(B|Ā)", "P(A) * P(B | A) + P(not A) * P(B | not A)"),
        ("P(AB̄) + P(甲丙) + P(甲̄丙)", "P(A and not B) + P(甲 and 丙) + P(not 甲 and 丙)"),
        (r"P(\overline{\text{甲}}\,\text{丙}) + P(\text{甲}\,\text{或}\,\text{丙})", "P(not 甲 and 丙) + P(甲 or 丙)"),
        ("P(下̄雨̄)", "P(not 下雨)"),
        ("C₄²C₂¹/C₆³", "3/5"),
        (r"\frac{\mathrm{C}_{4}^{2}\,\mathrm{C}_{2}^{1}}{\mathrm{C}_{6}^{3}}", "3/5"),
        ("P(X ∈ {1, 2, 3})", "P(X <= 3)"),
        (r"P(X \in \lbrace 1, 2, \dots , 5\rbrace )", "P(X <= 5)"),
        ("P(white₂ | white₁)", "P(white[2] | white[1])"),
        (r"P(\text{white}_{2} \mid \text{Ball}_{1} = \text{black})", "P(white[2] | black[1])"),
        (r"P(\mathrm{count}(\text{white}_{1..3}) = 2)", "P(count(white[1..3]) = 2)"),
        (r"\mathrm{odds}(A \mid B) + 0.08\overline{3} + 5\text{‰}", "P(A | B) / P(not A | B) + 1/12 + 0.005"),
    ],
)
def test_as_textbooks_print_it(typed, plain):
    problem = Problem(
        "P(A) = 0.5; P(B) = 0.5; P(甲) = 0.5; P(丙) = 0.5; P(下雨) = 0.5; X in {1..6}",
        "urn: Ball from 7 white, 3 black",
    )
    assert are_equal(problem.expression(typed), problem.expression(plain))


@pytest.mark.parametrize("typed", ["odds(A | B)", "2 × 4!", "A_5^2 / 5!", "5P2 × 3!", "0.083̇", "root_1(x^3 + x - 1)"])
def test_it_prints_as_it_was_typed(typed):
    problem = Problem("P(A | B) = 0.5")
    term = problem.expression(typed)
    assert str(term).replace(" ", "") == typed.replace(" ", "")
    assert problem.expression(Latex().show(Notation().tree(term))) is term
