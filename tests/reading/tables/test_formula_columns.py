import subprocess
import sys

import pytest

from bayes_sym import Problem
from bayes_sym.language import InputError

COUNTS = "Weather,N(Weather),N(run, Weather)\nrain,20,4\nwind,30,27\nsun,50,30\n"
ASK = "P(rain | run) = ?"


def test_the_derivation_says_where_each_number_came_from(desk):
    text = desk.write(COUNTS).text("table: t.csv", ASK, "P(run | rain) = ?")
    assert "4/20 × 20/100 + 27/30 × 30/100 + 30/50 × 50/100 from the table" in text
    assert "P(run | rain) = 4/20 = 1/5 = 0.2 from the row for rain" in text
    assert "In t.csv, each cell is its column's formula for its row. Counts are out of a total of 100." in text


def test_counting_is_the_short_route(desk):
    (result,) = desk.write(COUNTS).run("table: t.csv", f"{ASK} by counting")
    assert [step.rule for step in result.steps] == ["counting"]
    assert "4 of the 61" in str(result)
    assert "total of 100" in str(result)


@pytest.mark.parametrize(
    "table",
    [
        "| Weather | P(Weather) | P(run | Weather) |\n|---|---|---|\n| rain | .2 | 20% |\n"
        "| wind | 3/10 | 0.9 |\n|sun|?|60 %|",
        "| Weather | P(Weather) | P(run, Weather) |\n| rain | ⅕ | 0.04 |\n| wind | 0.3 | 0.27 |\n| sun | ½ | 0.3 |",
        "Weather | N(Weather) | P(run \\| Weather)\n-|-|-\nrain | 20 | 0.2\nwind | 30 | 0.9\nsun | 50 | 0.6",
        "\n# days\n| Weather | N(run, Weather) | N(not run, Weather) |\n\n"
        "| rain | 4 | 16 | # wet\n|wind|27|3|\n|sun|30|20|",
        "| Weather | $P(Weather)$ | $P(run \\mid Weather)$ |\n|:-:|:-:|:-:|\n| rain | $\\frac{1}{5}$ | $20\\%$ |\n"
        "| wind | 0.3 | 0.9 |\n| sun | 0.5 | 0.6 |\n| **Total** | **1** | — |",
        "｜Weather｜Ｎ（Weather）｜N（run，Weather）｜\n｜rain｜２０天｜４天｜\n｜wind｜30天｜27天｜\n｜sun｜50天｜30天｜",
        "| Weather | N(Weather) | N(run, Weather) |\n| rain | ? | 4 |\n| wind | 30 | |\n"
        "| sun | 50 | 30 |\n| SUM | 100 | 61 |",
        "| Weather | P(Weather) | P(run | Weather) |\n|rain|0.2|?|\n|wind|0.3|0.9|\n|sun|0.5|0.6|\n|All|1|0.61|",
        "| Weather | P(Weather) | P(run | Weather) |\n|rain|0.2|0.2|\n|wind|0.3|0.9|\n|sun|0.5|0.6|\n|Total|1|1.7|",
        "| Weather | N(run, Weather) | N(not run, Weather) | Total |\n|rain|?|16|20|\n|wind|27|3|30|\n|sun|30|20|50|",
        "| Weather | N(Weather) | N(run, Weather) |\n|rain|20 persons|4|\n|wind|30 persons|27|\n|sun|50|30 people|",
        "| Weather | N(run, Weather) |\n| rain | 4 |\n| wind | 27 |\n| sun | 30 |",
    ],
)
def test_ways_to_write_the_weather(desk, table):
    assert desk.answers("table:", table, ASK) == ["4/61"]


def test_a_declaration_may_come_before_or_after_in_any_order_of_values(desk):
    desk.write(COUNTS)
    assert desk.answers("Weather in {sun, rain, wind}", "table: t.csv", ASK) == ["4/61"]
    assert desk.answers(ASK, "table: t.csv", "Weather in {sun, rain, wind}") == ["4/61"]
    assert "leaves out snow" in desk.error("Weather in {sun, rain, wind, snow}", "table: t.csv", ASK)
    assert "t.csv:3:1: wind is not a value" in desk.error("Weather in {sun, rain, windy}", "table: t.csv", ASK)


def test_two_tables_share_a_variable(desk):
    desk.write("W,P(W)\na,0.25\nb,0.75\n").write("W,P(E | W)\nb,0.2\na,0.6\n", "u.csv")
    assert desk.answers("table: t.csv", "table: u.csv", "P(a | E) = ?") == ["1/2"]


def test_rows_may_be_an_event_and_its_complement(desk):
    table = "| D | P(D) | P(T | D) |\n| D | 1% | 90% |\n| not D | 99% | 9% |"
    assert desk.answers("table:", table, "P(D | T) = ?") == ["10/109"]


def test_numbers_as_labels(desk):
    desk.write("X;P(X)\n0,5;0,25\n1;0,25\n2,5;0,5\n")
    assert desk.answers("table: t.csv", "P(X < 2) = ?", "P(X = 0.5) = ?") == ["1/2", "1/4"]


def test_a_row_does_not_make_its_condition_possible(desk):
    desk.write("W,P(W),P(E | W)\na,0,0.5\nb,1,0.25\n")
    assert desk.answers("table: t.csv", "P(E) = ?", "P(E | a) = ?") == ["1/4", "undefined"]
    desk.write("W,N(W),N(E, W)\na,0,0\nb,4,1\n")
    assert desk.answers("table: t.csv", "P(E) = ?", "P(E | a) = ?") == ["1/4", "undefined"]


def test_counts_with_no_total_give_only_proportions(desk):
    lines = ("table: t.csv", "P(run | rain) = ?", "P(rain | not sun) = ?", "P(rain) = ?")
    assert desk.write(COUNTS.replace("sun,50", "sun,?")).answers(*lines) == ["1/5", "2/5", "bounded"]
    assert "total is unknown" in desk.text(*lines)


@pytest.mark.parametrize(
    ("table", "named"),
    [
        (COUNTS + "Total,101,61\n", "is 100, not 101"),
        (COUNTS + "Total,100,60\n", "is 61, not 60"),
        (COUNTS.replace("sun,50", "sun,?") + "Total,40,61\n", "is 50, which is more than 40"),
        (COUNTS.replace("20,4", "20,24"), "24"),
        ("Weather,P(Weather),P(run | Weather)\nrain,0.333,1\nwind,0.333,1\nsun,0.333,1\n", "is 0.999, not 1"),
        ("Weather,P(run | Weather)\nrain,20\nwind,0.9\n", "is 20, which is more than 1"),
        ("Weather,P(Weather | run)\nrain,0.5\nwind,0.4\n", "is 0.9, not 1"),
        ("Weather,P(run | Weather),P(not run | Weather)\nrain,0.5,0.4\nwind,0.5,0.5\n", "is 0.9, not 1"),
        ("Weather,P(Weather),P(run | Weather)\nrain,0.5,0.2\nwind,0.5,0.4\nTotal,1,0.35\n", "0.35"),
    ],
)
def test_figures_that_do_not_add_up_are_inconsistent(desk, table, named):
    (result,) = desk.write(table).run("table: t.csv", ASK)
    assert (result.status, result.conflict) == ("inconsistent", [1])
    assert named in " ".join(str(result).split())


def test_normalise_is_a_printed_step(desk):
    desk.write("W,P(W),P(E | W)\na,0.333,0.5\nb,0.333,0.25\nc,0.333,0\nTotal,1.000,\n")
    (result,) = desk.run("table: t.csv normalise", "P(a | E) = ?")
    assert str(result.value) == "2/3"
    assert "normalise" in [step.rule for step in result.steps]
    assert "0.333 / 0.999" in str(result).replace("0.333/0.999", "0.333 / 0.999")


def test_as_replaces_the_header_and_skips_columns(desk):
    desk.write("kind,remark,days,runs\nrain,wet,20,4\nwind,,30,27\nsun,dry!,50,30\n")
    line = "table: t.csv as Weather, _, N(Weather), N(run, Weather)  # a comment"
    assert desk.answers(line, ASK) == ["4/61"]
    assert "Columns skipped: remark." in desk.text(line, ASK)
    assert "as names 3 columns, and the table has 4" in desk.error("table: t.csv as W, N(W), N(run, W)", ASK)


def test_as_does_not_swallow_a_row_of_figures(desk):
    desk.write("rain,20,4\nwind,30,27\nsun,50,30\n")
    assert "t.csv:1:1: as replaces this row" in desk.error("table: t.csv as W, N(W), N(run, W)", "P(run) = ?")


def test_an_unexplained_header_shows_both_forms_and_each_works(desk):
    task = "P(ran | rain) = ?"
    lines = desk.write("Weather,days,ran\nrain,20,4\nwind,30,27\nsun,50,30\n").offers("table: t.csv", task)
    assert lines == ["table: t.csv as Weather\\Column", "table: t.csv as Weather, N(Weather), N(ran, Weather)"]
    assert [desk.answers(line, task) for line in lines] == [["1/6"], ["1/5"]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("30,27", "30,2O", "t.csv:3:3: 2O is not a number"),
        ("30,27", "3k,27", "t.csv:3:2: 3k is not a number"),
        ("30,27", "3万,27", "3万 is not a number"),
        ("30,27", "30,20-27", "20-27 is not a number"),
        ("30,27", '"3,0",27', "decimal comma in a file with semicolons"),
        ("30,27", "30,-27", "t.csv:3:3: -27 is negative"),
        ("30,27", "30,2.5", "t.csv:3:3: 2.5 is not a count"),
        ("30,27", "30,27,1", "t.csv:3:4: this row has more filled cells"),
        ("20,4\nwind,30", "20 days,4\nwind,3 weeks", "two units, days and weeks"),
        ("wind", "rain", "t.csv:3:1: the value rain is listed twice"),
        ("wind", "", "t.csv:3:1: this row has no label"),
        ("N(run, Weather)", "N(Weather)", "t.csv:1:3: the column name N(Weather) is repeated"),
        ("N(run, Weather)", "N(run)", "t.csv:1:3: N(run) must be about Weather"),
        ("N(run, Weather)", "P(run | Weather) + (1)", "t.csv:1:3: a column's name is one P( ) or N( )"),
        ("sun,50,30\n", "sun,50,30\n\nmade by us\n", "could be a note, or a row"),
        ("sun,50,30\n", "sun,50,30\nestimates\n", "could be a note, or a row"),
        ("sun,50,30\n", "sun,50,30\nmade by us,,\n", "could be a note, or a row"),
        ("wind,30,27\nsun", "All,30,27\nTotal", "Total could be a total, or a value"),
    ],
)
def test_a_fault_is_an_error_with_its_place(desk, old, new, message):
    assert message in desk.write(COUNTS.replace(old, new)).error("table: t.csv", ASK)


def test_a_code_fence_is_no_row(desk):
    assert desk.write(f"```csv\n{COUNTS}```\n").answers("table: t.csv", ASK) == ["4/61"]


def test_an_inline_fault_points_at_its_character(desk):
    assert desk.error("table:", "| W | N(W) |", "| a | 1 |", "| b |  two |", "P(a) = ?").startswith("p.bayes:4:8:")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("table:", "there is no table here"),
        ("table: tt.csv", "did you mean t.csv?"),
        ("table: .", "there is no file ."),
        ("table: t.csv weight n", "weight cannot stand here"),
        ("table: t.csv totals", "write it as totals none"),
        ("table: t.csv sheet A", "has no sheets"),
        ('table: "t.csv', "never closed"),
    ],
)
def test_a_bad_line(desk, line, message):
    assert message in desk.write(COUNTS).error(line, ASK)


def test_a_path_may_have_spaces_or_quotes(desk):
    desk.write(COUNTS, "days as sums #1.csv").write(COUNTS, "my days (1).csv")
    assert desk.answers('table: "days as sums #1.csv"', ASK) == desk.answers("TABLE: my days (1).csv", ASK) == ["4/61"]


@pytest.mark.parametrize("keyword", ["table", "records"])
def test_text_with_no_folder_reads_no_file(desk, keyword):
    desk.write(COUNTS)
    with pytest.raises(InputError, match="no file may be read"):
        Problem.parse(f"{keyword}: {desk.folder / 't.csv'}\n{ASK}", folder=None)


def test_the_examples_import_no_file_library():
    code = (
        "import sys; from bayes_sym import Problem, examples\n"
        "for name in 'weather', 'office': print(*(r.value for r in Problem.parse(examples.source(name)).run()))\n"
        "print({'chardet', 'clevercsv', 'openpyxl', 'narwhals', 'polars'} & set(sys.modules))"
    )
    lines = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines == ["None None None 4/61", "3/7 2/7 1/3 1/2 1/7 1/7 1/7", "set()"]


def test_the_row_variables_name_needs_no_quotes_in_the_header(desk):
    desk.write("Size (cm),P(Size (cm)),P(E | Size (cm))\n1,0.5,0.2\n2,0.5,0.4\n")
    assert desk.answers("table: t.csv", 'P("Size (cm)" = 1 | E) = ?') == ["1/3"]


def test_the_rows_may_be_a_declared_partition(desk):
    desk.write("A,P(A),P(B | A)\nA1,0.5,0.2\nA2,0.5,0.4\n")
    assert desk.answers("partition: A2, A1", "table: t.csv", "P(A1 | B) = ?") == ["1/3"]
