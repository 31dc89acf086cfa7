import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from bayes_sym import InputError, Problem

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


NUMBERED = "vary: a in {1, 2, 3}\nvary: b in {10, 20}\nP(A) = a/b\nP(A) = ?\n"


def test_a_variant_s_number_is_its_place_with_the_last_line_fastest(command):
    values = [Problem.parse(NUMBERED, variant=number).run()[0].value for number in range(1, 7)]
    assert values == [Fraction(a, b) for a in (1, 2, 3) for b in (10, 20)]
    assert Problem(NUMBERED).variant(4).run()[0].value == Fraction(2, 20)
    sheets = command("worksheet", "p.bayes", "--variants", "6", "--key", "key.json", p_bayes=NUMBERED).out
    shown = re.findall(r"Variant (\d)\n.*?P\(A\) = (\S+)", sheets, re.DOTALL)
    assert len(shown) == 6 and all(Fraction(fact) == values[int(number) - 1] for number, fact in shown)
    keys = map(json.loads, Path("key.json").read_text().splitlines())
    assert [str(key["variant"]) for key in keys] == [number for number, _ in shown]
    assert re.match(r"Variant 5\n.*P\(A\) = 3/10", command("solve", "p.bayes", "--variant", "5").out, re.DOTALL)
    for number in ("0", "7"):
        assert "from 1 to 6" in command("solve", "p.bayes", "--variant", number).err


def test_one_part_s_sheets_have_the_numbers_of_the_whole_file(command):
    text = "part a\nvary: p in {0.1, 0.2}\nP(A) = p\nP(A) = ?\npart b\nvary: p in {0.3, 0.4, 0.5}\nP(A) = p\nP(A) = ?"
    sheets = command("worksheet", "p.bayes", "--variants", "2", "--only", "a", p_bayes=text).out
    assert sorted(re.findall(r"Variant (\d)", sheets)) == ["1", "4"]


def test_a_line_may_use_the_one_above():
    text = "vary: n in {2, 3}\nvary: k in {1..n}\nP(A) = k/n\nP(A) = ?"
    values = [str(Problem.parse(text, variant=number).run()[0].value) for number in range(1, 6)]
    assert values == ["1/2", "1", "1/3", "2/3", "1"]


def test_a_variant_is_read_though_the_first_has_no_meaning():
    assert Problem.parse("vary: n in {0, 4}\nP(A) = 1/n\nP(A) = ?", variant=2).run()[0].value == Fraction(1, 4)


DIE, COIN = "X in {1..6}\nuniform: X\n", "trials: heads\nP(heads) = 1/3\n"
PLACES = [
    "P(A) = K% + KC2/100 + 5CK/100 + KPK/100\nP(A) = ?",
    "P(A) = 1 in K\nodds(B) = K : 4\nP(A) + P(B) + 1/K! + C_K^2 = ?",
    "urn: 球 from K红, 2白\nP(K次红) = ?",
    DIE + "P(X in {K, …, 6}) = ?",
    "urn: Ball from K red, 3 blue\nP(2 red) = ?",
    "urn: Ball from 5 red, 3 blue\nP(K red, 1 blue) = ?",
    "urn: Ball from 5 red, 3 blue\nP(red[K] | red[1]) = ?",
    COIN + "P(K heads, K not heads) = ?",
    COIN + "P(count(heads[K..5]) = K) = ?",
    COIN + "P(count(heads[1..K]) >= 1) = ?",
    DIE + "trials: X\nP(X[K] > X[1]) = ?",
    DIE + "P(X = K) = ?",
    DIE + "P(X in {K, 5}) = ?",
    DIE + "P(X + 1 in {K, 5}) = ?",
    DIE + "let Big = X > K\nP(Big) = ?",
    "X in {1, K, 7}\nuniform: X\nP(X > 2) = ?",
    "X in {1, 2, …, K}\nuniform: X\nP(X > 1) = ?",
    "P(A) = C(4, K) (1/2)^K / 10\nP(A) = ?",
    "table:\n| W | N(W) |\n|-|-|\n| a | K |\n| b | 5 |\n\nP(a) = ?",
    "table:\n| X\\Y | T | U |\n|-|-|-|\n| D | K | 7 |\n| W | 5 | 11 |\n\nP(D | T) = ?",
    "B in {a, b}\nuniform: B\ntrials: H | B\nP(H | a) = 0.2\nP(H | b) = 0.7\nupdate: B after (K H, 1 not H)",
]


@pytest.mark.parametrize("text", PLACES, ids=range(len(PLACES)))
def test_a_varied_number_stands_wherever_a_number_can(text):
    typed = Problem.parse(text.replace("K", "3")).run()[0]
    varied = Problem.parse("vary: k in {2, 3}\n" + text.replace("K", "k"), variant=2).run()[0]
    assert typed.status == "solved" and (varied.value, varied.values) == (typed.value, typed.values)


def test_a_varied_number_is_no_event():
    with pytest.raises(InputError, match="k already has a meaning"):
        Problem.parse("vary: k in {2, 3}\nP(k) = 0.5\nP(k) = ?")


def test_a_varied_name_is_never_taken_for_part_of_another():
    for text in ("P(A) = kC2/100\nvary: k in {2, 3}", "vary: k in {1%, 2%}\nP(A) = k%"):
        with pytest.raises(InputError, match=r"may have the number k|cannot stand here as 1%"):
            Problem.parse(text)
    kept = Problem.parse('vary: k in {2}\nnote: k% or k次\nP("k次") = 0.5  # k%\nP("k次") = ?').run()
    assert "k% or k次" in str(kept) and kept[0].value == Fraction(1, 2)
