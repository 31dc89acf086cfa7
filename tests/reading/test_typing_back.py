"""Any formula that a page prints can be typed back in, from its text or from its LaTeX."""

import tomllib
from pathlib import Path

import pytest

from bayes_sym import Problem, examples
from bayes_sym.kernel.polynomial import normal
from bayes_sym.kernel.workspace import in_a_new_workspace
from bayes_sym.printing.formulas.latex import Latex
from bayes_sym.printing.formulas.notation import Notation
from bayes_sym.terms.arithmetic import Relation

PROBLEMS = {
    case["id"]: case["text"]
    for name in ("basics", "problems", "typing")
    for case in tomllib.loads((Path(__file__).parents[1] / f"acceptance/{name}.toml").read_text("utf-8"))["case"]
    if "error" not in case
} | {name: examples.source(name) for name in examples.names()}


@in_a_new_workspace
def are_equal(first, second):
    return normal(first) == normal(second)


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_step_reads_back_as_itself(name):
    problem = Problem.parse(PROBLEMS[name], folder=examples.FOLDER)
    parts = {part.label: part for part in problem.sheet.parts}
    for result in problem.run(timeout=60):
        own = Problem.of_sheet(problem.sheet, parts[result.part].scope)
        spelling = result.answer.spelling._replace(spells_out_letters=True)
        claims = (step.line.claim for step in result.answer.steps)
        is_about_the_file = not result.answer.task.text.startswith("derive")
        for side in {
            side for claim in claims if isinstance(claim, Relation) and is_about_the_file for side in claim.parts
        }:
            for printed in (Notation(spelling).show(side), Latex().show(Notation(spelling).tree(side))):
                if "…" not in printed and "dots" not in printed:
                    assert are_equal(own.expression(printed), side), printed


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
