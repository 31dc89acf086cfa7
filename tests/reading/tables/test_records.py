import random
from fractions import Fraction

import pytest

from bayes_sym import P, Problem, Variable, events
from bayes_sym.language import InputError
from bayes_sym.reading.tables.records import survey

DAYS = "Weather,Day,Km\nrain,ran,3\nrain,rested,0\nsun,ran,5\nsun,ran,NA\nsun,,0\nwind,ran,10.5\n"


def test_a_task_drops_only_the_rows_that_lack_its_columns(desk):
    tasks = ("P(sun) = ?", "P(sun | ran) = ?", "P(sun | Km > 1) = ?", "P(Km >= 5 | Day = ran) = ?")
    assert desk.write(DAYS).answers("records: t.csv", *tasks) == ["1/2", "1/2", "1/3", "2/3"]
    texts = [" ".join(str(result).split()) for result in desk.run("records: t.csv", *tasks)]
    assert "Records: 6, with none dropped." in texts[0]
    assert "Dropped for lack of Day or Km: 2 of the 6 records. Counts are out of a total of 4." in texts[3]


def test_a_derivation_keeps_to_the_rows_of_its_task(desk):
    (result,) = desk.write(DAYS).run("records: t.csv", "P(sun | ran) = ? by bayes")
    assert str(result.value) == "1/2"
    assert "P(sun) = 2/5" in result.to_text(detail="full")


def test_a_check_may_not_drop_more_rows_later(desk):
    desk.write(DAYS)
    assert desk.answers("records: t.csv", "check: P(sun | ran) = P(sun, ran) / P(ran)", " = 2/4") == ["correct"]
    assert desk.answers("records: t.csv", "check: P(ran) = 1 - P(rested, rain) - P(rested, not rain)") == ["correct"]
    message = desk.error("records: t.csv", "check: P(sun)", " = P(sun, ran) + P(sun, rested)")
    assert "p.bayes:2:1: a later line uses Day" in message


def test_claims_are_proved_or_refuted(desk):
    desk.write("A,B\na,u\na,v\nb,u\nb,v\n")
    assert desk.answers("records: t.csv", "prove: independent(A, B)", "prove: P(a) < P(u)") == ["proved", "refuted"]


def test_every_value(desk):
    (result,) = desk.write(DAYS).run("records: t.csv", "P(Weather | ran) = ?")
    assert {key: str(value) for key, value in result.values.items()} == {"rain": "1/4", "sun": "1/2", "wind": "1/4"}


@pytest.mark.parametrize("name", ["Freq", "frequency", "count", "Count", "n", "频数", "人数"])
def test_a_weight_column_is_found_by_its_name(desk, name):
    desk.write(f"A,{name}\na,3\nb,1\na,0\n")
    assert desk.answers("records: t.csv", "P(a) = ?") == ["3/4"]
    assert f"weight is given by {name}" in desk.text("records: t.csv", "P(a) = ?")
    assert desk.answers("records: t.csv weight none", "P(a) = ?", f"P({name} > 0) = ?") == ["2/3", "2/3"]
    assert "weight none" in desk.error("records: t.csv", f"P({name} > 0) = ?")


def test_other_weights(desk):
    desk.write('A,B,the size\na,u,1.5\nb,u,"1,000"\na,v,NA\nb,v,0.5\n')
    assert desk.answers('records: t.csv weight "the size"', "P(a) = ?", "P(a | u) = ?") == ["1/668", "3/2003"]
    assert "for lack of the size: 1 of the 4" in desk.text("records: t.csv weight the size", "P(a) = ?")


@pytest.mark.parametrize(
    ("content", "option", "message"),
    [
        ("A,n\na,1\nb,-2\n", "", "t.csv:3:2: the weight -2 is negative"),
        ("A,n\na,1\nb,many\n", "", "t.csv:3:2: the weight many is not a number"),
        ("A,n,Freq\na,1,2\n", "", "n and Freq could each be the weight"),
        ("A,size\na,1\n", "weight sise", "did you mean size?"),
        ("A,n\na,0\nb,0\n", "", "no row that counts"),
        ("A,B,A\na,b,c\n", "", "t.csv:1:3: the column name A is repeated"),
        ("A,B\na,u\nb,v,w\na,v\n", "", "t.csv:3:3: this row has more filled cells"),
        ("A,,B\na,,u\nb,x,v\n", "", "t.csv:3:2: this row has more filled cells"),
        ('A,B\na,u\nb,"v\na,v\n', "", "t.csv:3:2: this quotation mark is never closed"),
        ("A,B\na,u\nA,B\nb,v\n", "", "t.csv:3:1: this row repeats the header"),
        ("A,B\na,u\nb,v\n\nmade by us\n", "", "t.csv:5:1: made by us could be a note"),
        ("A,n\na,1\nb,2\nTotal,4\n", "", "t.csv:4:1: Total could be a total"),
        ("A,n\nAll,3\na,1\nb,2\n", "", "t.csv:2:1: All could be a total"),
        ("A,B\n", "", "a header and no rows"),
        ("A,B\nNA,u\n,v\n", "", "every cell of the column A is missing"),
        ("", "", "empty"),
    ],
)
def test_a_fault_is_an_error_with_its_place(desk, content, option, message):
    assert message in desk.write(content).error(f"records: t.csv {option}", "P(A = a) = ?")


def test_a_summary_is_refused_until_it_has_a_weight(desk):
    desk.write("Weather,days,runs\nrain,20 d,4\nwind,30 d,27\nsun,50 d,30\n")
    assert desk.offers("records: t.csv", "P(rain) = ?") == [
        f"records: t.csv weight {w}" for w in ("days", "runs", "none")
    ]
    assert desk.answers("records: t.csv weight days", "P(rain) = ?") == ["1/5"]
    assert desk.answers("records: t.csv weight none", "P(rain) = ?") == ["1/3"]
    assert desk.answers("records: t.csv weight none", "P(runs > 10) = ?") == ["2/3"]


def test_missing_values(desk):
    desk.write("A,B\na,1\nNA,1\nN/A,1\nNaN,1\n?,1\n,1\nNone,1\n-,1\na,1\n")
    assert desk.answers("records: t.csv", "P(a) = ?", "P(None) = ?") == ["1/2", "1/4"]
    assert desk.answers('records: t.csv missing "", "-"', "P(a) = ?", "P(NA) = ?") == ["2/7", "1/7"]
    assert desk.answers("records: t.csv missing -", 'P(A = "(empty)") = ?') == ["1/8"]


@pytest.mark.parametrize("mark", ["在", "x", "X", "✓", "✔️", "√", "yes", "1"])
def test_a_mark_and_blanks_are_an_event(desk, mark):
    desk.write(f"Day,A,B\n1,{mark},\n2,,{mark}\n3,{mark},{mark}\n4\n5, ,\n")
    assert desk.answers("records: t.csv", "P(A) = ?", "P(not B | A) = ?", "P(AB) = ?") == ["2/5", "1/2", "1/5"]


def test_true_and_false_are_an_event_and_a_blank_among_them_is_missing(desk):
    desk.write("A,B\nTRUE,u\nfalse,u\n,u\nTrue,v\n")
    assert desk.answers("records: t.csv", "P(A) = ?", "P(u | not A) = ?") == ["2/3", "1"]


def test_one_word_and_blanks_are_a_value_and_missing_ones(desk):
    assert desk.write("A,B\nfemale,u\n,u\nfemale,v\n").answers("records: t.csv", "P(u | A = female) = ?") == ["1/2"]


def test_a_row_without_a_tick_counts_where_there_are_only_ticks(desk):
    assert desk.write("A,B\nx,\n,\n,x\nx,x\n,\n\n").answers("records: t.csv", "P(A) = ?") == ["2/5"]
    assert desk.write("A,B\nx,u\n,\n,v\n,\n").answers("records: t.csv", "P(A) = ?") == ["1/2"]
    assert "a blank row could be" in desk.write("A\nx\n\nx\n").error("records: t.csv", "P(A) = ?")


def test_transposed(desk):
    desk.write("Rota\n\n,一,二,三,四,五,六,日\n王,在,,在,,在\n张,,在,,,在\n")
    assert desk.answers("records: t.csv transposed", "P(张 | 王) = ?", "P(非王) = ?") == ["1/3", "4/7"]
    desk.write("A,a,b,a\nn,1,x,3\n")
    assert "t.csv:2:3: the weight x" in desk.error("records: t.csv transposed", "P(a) = ?")


def test_numbers(desk):
    desk.write("X;Y\n1;2\n1,0;0,5\n2,5;2,5\n-1;3\n")
    tasks = ("P(X = 1) = ?", "P(X < Y) = ?", "P(X + Y >= 3) = ?", "P(X = 7) = ?", "P(0 < X <= 1) = ?")
    assert desk.answers("records: t.csv", *tasks) == ["1/2", "1/2", "1/2", "0", "1/2"]
    assert "equal numbers such as 1 and 1.0 are one value" in desk.text("records: t.csv", *tasks)
    assert "t.csv:2:1: 1.234 could be" in desk.write("X;Y\n1.234;1\n2;1\n").error("records: t.csv", "P(X > 2) = ?")
    assert desk.write("X;Y\n1.234;1\n2.5;1\n").answers("records: t.csv", "P(X > 2) = ?") == ["1/2"]


def test_thousands_of_distinct_numbers(desk):
    chance = random.Random(1)
    rows = [(chance.choice("abc"), chance.randrange(10**6), chance.randrange(10**6)) for _ in range(4000)]
    desk.write("A,X,Y\n" + "".join(f"{a},{x},{y}\n" for a, x, y in rows))
    chosen = [a for a, x, y in rows if x > 400_000 and y <= 700_000]
    (result,) = desk.run("records: t.csv", "P(A = a | X > 400000, Y <= 700000) = ?")
    assert result.value == Fraction(chosen.count("a"), len(chosen))
    assert f"{chosen.count('a')} of the {len(chosen)}" in " ".join(str(result).split())
    assert "X > Y compares too many combinations" in desk.error("records: t.csv", "P(X > Y) = ?")


def test_sparse_cells(desk):
    desk.write("A,B\n" + "".join(f"a{i},b{i * j % 300}\n" for i in range(300) for j in (1, 2)))
    (result,) = desk.run("records: t.csv", "P(A | B = b2) = ?")
    assert {key: str(value) for key, value in result.values.items() if value} == dict.fromkeys(
        ["a1", "a2", "a151"], "1/3"
    )


def test_a_column_of_too_many_values_fails_only_its_own_tasks(desk, monkeypatch):
    monkeypatch.setattr(survey, "MOST_VALUES", 50)
    monkeypatch.setattr(survey, "MOST_KEPT", 100)
    desk.write("Id,A,B\n" + "".join(f"id{i},a{i % 20},b{i % 7}\n" for i in range(140)))
    assert desk.answers("records: t.csv", "P(a1 | b1) = ?") == ["1/20"]
    assert "the column Id has too many" in desk.error("records: t.csv", "P(Id = id1) = ?")


def test_names(desk):
    desk.write("Smokes,Ill\nyes,no\nno,no\nyes,yes\n")
    assert "Smokes = yes or Ill = yes" in desk.error("records: t.csv", "P(yes) = ?")
    assert "did you mean Smokes?" in desk.error("records: t.csv", "P(Smoke = yes) = ?")
    assert desk.answers("records: t.csv", "let Bad = Smokes = yes and Ill = yes", "P(Bad) = ?") == ["1/3"]


def test_a_declaration_may_add_values_but_not_lose_them(desk):
    desk.write(DAYS)
    assert desk.answers("records: t.csv", "Weather in {snow, wind, sun, rain}", "P(snow) = ?", "P(sun) = ?") == [
        "0",
        "1/2",
    ]
    assert "holds wind" in desk.error("records: t.csv", "Weather in {sun, rain}", "P(sun) = ?")


def test_typed_facts_may_use_the_columns(desk):
    desk.write(DAYS)
    facts = ("P(tired | ran) = 1/2", "P(tired | rested) = 1/4")
    assert desk.answers("records: t.csv", *facts, "P(tired) = ?", "P(sun) = ?") == ["9/20", "1/2"]
    assert desk.answers("records: t.csv", "P(sun) = 0.9", "P(ran) = ?") == ["inconsistent"]


def test_records_inline_and_in_a_part(desk):
    lines = ("part a", "records:", "| A |", "|---|", "| u |", "| v |", "| u |", "P(u) = ?", "part b", "P(u) = 0.1")
    assert desk.answers(*lines, "P(u) = ?") == ["2/3", "1/10"]


def test_terms_built_in_python_name_columns(desk):
    desk.write("Weather,ran\nrain,true\nsun,true\nsun,false\nsun,true\n")
    problem = Problem.parse("records: t.csv", folder=desk.folder)
    sun, _, snow = Variable("Weather", ["sun", "rain", "snow"]).events
    (ran,) = events("ran")
    assert [problem.solve(term).value for term in (P(sun | ran), P(snow), "P(rain)")] == [
        Fraction(2, 3),
        0,
        Fraction(1, 4),
    ]


@pytest.mark.parametrize("other", ["Rain", "rain.", "RAIN"])
def test_a_value_spelled_in_two_ways_is_refused_until_both_are_declared(desk, other):
    desk.write(f"W,G\nrain,Aa\nsun,AA\n{other},aa\nrain,aa\n")
    assert f"t.csv:4:1: in W, rain and {other} could be one value or two" in desk.error("records: t.csv", "P(rain) = ?")
    assert desk.answers("records: t.csv", "P(aa) = ?") == ["1/2"]
    assert desk.answers("records: t.csv", f'W in {{rain, sun, "{other}"}}', "P(rain) = ?") == ["1/2"]


def test_a_stray_word_among_numbers_is_named(desk):
    assert "tbc" in desk.write("X,Y\n1,a\n2.5,a\ntbc,b\n").error("records: t.csv", "P(X > 1) = ?")


def test_signs_as_values_are_not_taken_for_a_markdown_rule(desk):
    rows = ("| A | B |", "| - | - |", "| + | - |", "| - | - |", "| + | + |")
    assert desk.answers("records:", *rows, 'P(A = "+" | B = "-") = ?') == ["1/2"]


def test_records_with_no_header(desk):
    assert "could be the header" in desk.write("a,u\nb,v\na,v\nb,u\n").error("records: t.csv", "P(b) = ?")


def test_a_note_may_use_a_column_that_no_task_does(desk):
    assert "share is 4/5" in desk.write(DAYS).text(
        "records: t.csv", "note: The share is {P(Day = ran)}.", "P(Km > 1) = ?"
    )


def test_a_new_value_is_not_taken_for_a_missing_one(desk):
    problem = Problem.parse("records: t.csv", folder=desk.write("A,B\na,u\nb,v\n").folder)
    assert problem.solve("P(A = a)").value == problem.solve("P(B = u)").value == Fraction(1, 2)
    desk.write("A,B\na,u\nb,v\nc,u\n")
    with pytest.raises(InputError, match="have changed"):
        problem.solve("P(A = a | B = u)")


def test_a_column_named_capital_n_is_not_guessed_to_be_the_weight(desk):
    assert "weight N" in desk.write("A,N\na,1\nb,2\na,3\n").error("records: t.csv", "P(a) = ?")
    assert desk.answers("records: t.csv", "P(N = 1 | a) = ?") == ["1/2"]
    assert desk.answers("records: t.csv weight N", "P(b) = ?") == ["1/3"]
