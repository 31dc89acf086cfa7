import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

VARIED = """\
title: Screening
vary: p in {1%, 2%, 5%}
vary: n in {15..19}
note: The illness strikes {p} of us, and the test finds {P(T | D)}. So {P(D | T)} of the positives are ill.
P(D) = p
P(T | D) = n/20
P(T | not D) = 1/20
P(D | T) = ?
figure: tree
"""


def givens(text):
    return re.findall(r"^P\(D\) = (\d)%\nP\(T \| D\) = (\d+)/20", text, re.MULTILINE)


def test_variants_are_distinct_and_seeded(command):
    sheet = command("worksheet", "p.bayes", "--variants", "15", "--seed", "1", p_bayes=VARIED).out
    assert len(set(givens(sheet))) == 15
    assert command("worksheet", "p.bayes", "--variants", "15", "--seed", "1").out == sheet
    assert givens(command("worksheet", "p.bayes", "--variants", "15", "--seed", "2").out) != givens(sheet)


def test_the_key_answers_the_sheet_and_the_sheet_gives_nothing_away(command):
    sheet = command("worksheet", "p.bayes", "--variants", "4", "--key", "key.json", p_bayes=VARIED).out
    keys = [json.loads(line)["results"][0]["value"] for line in Path("key.json").read_text().splitlines()]
    for (percent, n), key in zip(givens(sheet), keys, strict=True):
        ill = int(percent) * int(n)
        assert Fraction(key) == Fraction(ill, ill + 100 - int(percent))
        assert f"strikes {percent}% of us, and the test finds {n}/20. So ______ of" in sheet
    assert not set(keys) & set(re.findall(r"\d+/\d+", sheet))
    assert "Bayes" not in sheet and "├" not in sheet
    assert command("worksheet", "p.bayes", "--variants", "4", "--key", "key.tex", "-o", "sheet.md").status == 0
    assert Path("key.tex").read_text().count("Bayes' theorem") == 4


def test_an_unknown_cell_is_not_filled_in_on_the_sheet(command):
    text = "table:\n| W | N(W) |\n|-|-|\n| a | ? |\n| b | 30 |\n| Total | 100 |\n\nP(a) = ?"
    sheet = command("worksheet", "p.bayes", "--key", "key.txt", p_bayes=text).out
    assert "30" in sheet and "70" not in sheet and "70" in Path("key.txt").read_text(encoding="utf-8")


def test_a_variant_whose_task_fails_is_passed_over(command):
    text = "vary: n in {0..9}\nP(A) = 3/n\nP(not A) = ?"
    sheet = command("worksheet", "p.bayes", "--variants", "7", p_bayes=text).out
    assert sorted(re.findall(r"P\(A\) = 3/(\d)", sheet)) == list("3456789")
    run = command("worksheet", "p.bayes", "--variants", "8", "-o", "sheet.txt")
    assert run.status == 2 and "only 7" in run.err and not Path("sheet.txt").exists()


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (VARIED, ["--variants", "16"], "only 15"),
        (VARIED, ["--variants", "0"], "from 1 to"),
        ("vary: unused in {1..9}\nP(A) = 0.5\nP(not A) = ?", ["--variants", "2"], "only 1 "),
        (VARIED, ["-o", "same.tex", "--key", "same.tex"], "different files"),
        (VARIED, ["--key", "p.bayes"], "input file"),
    ],
    ids=range(5),
)
def test_what_cannot_be_made_is_refused(command, text, options, words):
    run = command("worksheet", "p.bayes", *options, p_bayes=text)
    assert (run.status, run.out) == (2, "") and words in run.err
