import random
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from problems import BUCKETS, SCREENING, WEATHER, posterior

from bayes_sym import Problem
from bayes_sym.printing.pages.figures.frequencies import whole_counts
from bayes_sym.printing.pages.model import Drawing, Mark
from bayes_sym.printing.pages.options import Options


def text_of(problem):
    return Problem.parse(problem).run().to_text()


def drawing(problem):
    (found,) = (block for block in Problem.parse(problem).run().blocks(Options()) if isinstance(block, Drawing))
    return found


def test_the_tree_runs_from_cause_to_effect_and_marks_its_paths():
    assert """\
├─ rain         20/100
│  ├─ run       4/20     4/100 ●
│  └─ not run   16/20    16/100
├─ wind         30/100
│  ├─ run       27/30    27/100 ○
""" in text_of(WEATHER + "figure: tree")


def test_the_tree_of_a_total_probability_has_the_causes_too():
    text = text_of(SCREENING + "P(T) = ?\nfigure: tree")
    assert "0.009 ●" in text and "0.099 ●" in text


def test_an_impossible_branch_ends():
    text = text_of("P(A) = 1\nP(B | A) = 1/2\nP(B) = ?\nfigure: tree")
    assert [line.split() for line in text.splitlines() if line.startswith("└─")] == [["└─", "not", "A", "0", "0"]]


def test_a_venn_diagram_has_each_region_that_the_facts_fix():
    text = text_of("P(A) = 0.5\nP(B) = 0.4\nP(A and B) = 0.1\nP(A | B) = ?\nfigure: venn")
    assert (
        """\
A and B           0.1           in the event
A and not B       0.4
not A and B       0.3           in the condition only
not A and not B   0.2
"""
        in text
    )
    assert "not A and B       ?" in text_of("P(A) = 0.5\nP(A and B) = 0.1\nP(A and not B) = ?\nfigure: venn")
    assert "not about two or three events" in text_of("P(A) = 0.5\nP(not A) = ?\nfigure: venn")


def test_the_grid_has_a_shape_for_each_case():
    marks = [shape for shape in drawing(WEATHER + "figure: grid").shapes if isinstance(shape, Mark)]
    assert [len(mark.centres) for mark in marks[::2]] == [4, 57, 16, 23]
    assert len({(mark.shape, mark.fill is None) for mark in marks}) == 4  # so colour is not needed
    assert "Of 100 cases, run holds in 61, and rain in 4 of those." in text_of(WEATHER + "figure: grid")


def test_rounded_counts_keep_their_total_and_every_group():
    chance = random.Random(1)
    for _ in range(300):
        weights = [chance.choice([0, 1, chance.randrange(5000), chance.randrange(50)]) for _ in range(3)] + [7]
        shares = [Fraction(weight, sum(weights)) for weight in weights]
        if (counts := whole_counts(shares)) is None:
            assert min(filter(None, shares)) < Fraction(1, 1000)
            continue
        for count, share in zip(counts, shares, strict=True):
            assert abs(count - share * sum(counts)) < 1 and bool(count) == bool(share)


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (SCREENING.replace("1%", "0.001%") + "figure: grid", "too rare"),
        (SCREENING.replace("1%", "p") + "figure: grid", "formulas"),
        (SCREENING + "2 P(D) = ?\nfigure: tree", "not one probability"),
        ("P(A) = 0.5\nP(B) = 0.5\nP(A | B) = ?\nfigure: tree", "no single answer"),
        (posterior([f"h{number}" for number in range(40)], figures=()) + "\nfigure: tree", "too many paths"),
        (posterior(["a" * 150, "b"]), "too wide"),
    ],
    ids=range(6),
)
def test_a_figure_that_cannot_be_drawn_says_so(problem, words):
    assert words in " ".join(text_of(problem).split()).partition("is not drawn")[2]


def test_the_chart_follows_the_posterior():
    chart = drawing(BUCKETS + "figure: update")
    light = next(shape for shape in chart.shapes if isinstance(shape, Mark))
    heights = [y for _, y in light.centres[:4]]
    rises = [(heights[0] - y) / (heights[0] - heights[1]) for y in heights]
    assert rises == pytest.approx([0, 1, (49 / 58 - 0.5) / 0.2, 1])


def test_markdown_gets_its_figures_as_files_beside_it(command):
    assert command("solve", "p.bayes", "-o", "my notes.md", p_bayes=posterior(["<b>", "R&D"])).status == 0
    assert "](my%20notes-figure-1.svg)" in Path("my notes.md").read_text(encoding="utf-8")
    assert "<b>" in ElementTree.parse("my notes-figure-1.svg").getroot().itertext()
