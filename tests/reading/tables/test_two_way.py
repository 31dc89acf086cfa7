import pytest

COUNTS = "Weather\\Day,ran,rested\nrain,4,16\nwind,27,3\nsun,30,20\n"
TOTALS = "Weather,ran,rested,Total\nrain,4,16,20\nwind,27,3,30\nsun,30,20,50\nTotal,61,39,100\n"
TESTS = "State\\Test,positive,negative\nill,0.9,0.1\nwell,0.2,0.8\n"
ASK = "P(rain | ran) = ?"


@pytest.mark.parametrize(
    "table",
    [
        COUNTS,
        TOTALS,
        TOTALS.replace("Weather", ""),
        TOTALS.replace("Total", "合计"),
        TOTALS.replace("Total", "aLL"),
        TOTALS.replace("rain,4,16", "rain,?,16").replace("sun,30,20,50", "sun,,,").replace("61,39", "61,?"),
        TOTALS + "Source: a diary\n",
        COUNTS + "Total,61,39\n",
        COUNTS.replace("\\", " \\ "),
        "Weather,Total,ran,rested\nTotal,100,61,39\nrain,20,4,16\nwind,30,27,3\nsun,50,30,20\n",
        "Weather\\Day,ran,rested\nrain,4.0,16.0\nwind,27.0,3.0\nsun,30.0,20.0\n",
        "Weather\\Day,ran,rested,Sum\nrain,4%,16%,20%\nwind,27%,3%,30%\nsun,30%,?,50%\nSum,61%,39%,100%\n",
        "Weather\\Day,ran,rested\nrain,0.04,0.16\nwind,0.27,0.03\nsun,?,0.2\n",
        "Weather\\Day,ran,rested\nrain,4/61,16/39\nwind,27/61,3/39\nsun,30/61,20/39\n",
    ],
)
def test_ways_to_write_the_weather(desk, table):
    assert desk.write(table).answers("table: t.csv", ASK) == ["4/61"]


def test_counts_are_counted_and_the_reading_is_told(desk):
    text = desk.write(TOTALS.replace("rain,4", "rain,?")).text("table: t.csv", ASK)
    assert "4 of the 61 cases with ran" in text
    assert "the joint counts of a two-way table. Counts are out of a total of 100." in text
    assert "set aside as totals: the row Total and the column Total. The totals give 4 for rain under ran." in text


@pytest.mark.parametrize("method", ["counting", "definition", "bayes"])
def test_each_method_applies(desk, method):
    (result,) = desk.write(COUNTS).run("table: t.csv", f"{ASK} by {method}")
    assert (str(result.value), result.steps[0].rule) == ("4/61", method)


def test_gaps_that_the_totals_leave_open_give_bounds(desk):
    desk.write("A\\B,u,v,Total\na,?,?,30\nb,?,?,70\nTotal,80,20,100\n")
    cell, margin = desk.run("table: t.csv", "P(a, u) = ?", "P(u) = ?")
    assert (cell.status, str(cell.low), str(cell.high), str(margin.value)) == ("bounded", "1/10", "3/10", "4/5")
    assert desk.answers("table: t.csv", "independent: A, B", "P(a, u) = ?") == ["6/25"]


def test_a_gap_with_no_totals_leaves_the_other_rows_usable(desk):
    desk.write(COUNTS.replace("30,20", "30,?"))
    assert desk.answers("table: t.csv", ASK, "P(ran | wind) = ?", "P(ran) = ?") == ["4/61", "9/10", "bounded"]


@pytest.mark.parametrize(
    ("table", "named"),
    [
        (TOTALS.replace("16,20", "16,21"), "the row for rain is 20, not 21"),
        (TOTALS.replace("61,39", "60,39"), "the column ran is 61, not 60"),
        (TOTALS.replace("100", "99"), "is 100, not 99"),
        (TOTALS.replace("rain,4,16", "rain,?,26"), "is 26, which is more than 20"),
        ("W\\D,ran,rested\nrain,0.333,0.333\nsun,0.333,0\n", "is 0.999, not 1"),
        ("W\\D,ran,b,c\nrain,0.33,0.33,0.33\nsun,0.5,0.25,0.25\n", "the row for rain is 0.99, not 1"),
    ],
)
def test_a_wrong_sum_is_named(desk, table, named):
    (result,) = desk.write(table).run("table: t.csv", ASK)
    assert result.status == "inconsistent"
    assert named in " ".join(str(result).split())


def test_a_typed_fact_is_checked_against_the_table(desk):
    (result,) = desk.write(COUNTS).run("table: t.csv", "P(ran) = 0.6", ASK)
    assert (result.status, result.conflict) == ("inconsistent", [1, 2])


def test_typed_facts_may_build_on_the_table(desk):
    facts = ("P(tired | ran) = 1/2", "P(tired | rested) = 0")
    assert desk.write(COUNTS).answers("table: t.csv", *facts, "P(tired) = ?") == ["61/200"]


@pytest.mark.parametrize("option", ["", "normalise"])
def test_conditionals_are_never_rescaled_into_a_joint_table(desk, option):
    lines = (f"table: t.csv {option}", "P(positive | ill) = ?", "P(ill) = ?")
    assert desk.write(TESTS).answers(*lines) == ["9/10", "bounded"]
    assert desk.run(*lines)[0].assumes == ["P(ill) > 0"]
    desk.write("Test\\State,ill,well\npositive,90%,20%\nnegative,10%,80%\nTotal,100%,100%\n")
    assert desk.answers(*lines) == ["9/10", "bounded"]


def test_rounded_conditionals_are_rescaled_row_by_row(desk):
    desk.write("W\\D,a,b,c\nrain,0.33,0.33,0.33\nsun,0.5,0.25,0.25\n")
    assert desk.answers("table: t.csv normalise", "P(a | rain) = ?", "P(rain) = ?") == ["1/3", "bounded"]
    desk.write(TESTS.replace("0.8", "0.5"))
    assert "may be conditional" in desk.error("table: t.csv normalise", "P(ill) = ?")


def test_the_margin_of_a_conditional_table_is_the_overall_probability(desk):
    assert desk.write(TESTS + "All,0.27,0.73\n").answers("table: t.csv", "P(ill) = ?") == ["1/10"]
    assert desk.write(TESTS + "Total,1.1,0.9\n").answers("table: t.csv", "P(ill) = ?") == ["bounded"]


@pytest.mark.parametrize("cells", ["0.9,0.1\nwell,0.1,0.9", "1,0\nwell,0,1", "0.9,0.1\nwell,?,?"])
def test_cells_with_two_readings_ask_for_as(desk, cells):
    by_rows, *_ = desk.write(f"State\\Test,positive,negative\nill,{cells}\n").offers("table: t.csv", "P(ill) = ?")
    assert desk.answers(by_rows, "P(negative | ill) = ?") in (["1/10"], ["0"])


def test_an_event_and_its_complement_as_labels(desk):
    desk.write("A\\B,B,not B\nA,0.1,0.2\nnot A,0.3,0.4\n")
    assert desk.answers("table: t.csv", "P(A | B) = ?", "P(A or not B) = ?") == ["1/4", "7/10"]


def test_totals_none_keeps_them_as_values(desk):
    assert desk.write(TOTALS).answers("table: t.csv as W\\D totals none", "P(W = Total) = ?") == ["1/2"]


def test_totals_that_confirm_nothing_leave_the_header_unexplained(desk):
    desk.write("Weather,days,ran,Total\nrain,20,4,20\nwind,30,27,30\n")
    assert "as Weather, N(Weather), N(ran, Weather), _" in desk.error("table: t.csv", ASK)


def test_the_two_variables_need_different_names(desk):
    assert "name both" in desk.write("A,yes,no,Total\nyes,1,2,3\nno,3,4,7\n").error("table: t.csv", "P(A) = ?")
    assert desk.answers("table: t.csv as A\\B", "P(A = yes | B = yes) = ?") == ["1/4"]


def test_a_table_of_noughts(desk):
    assert "every count" in desk.write("A\\B,u,v\na,0,0\nb,0,0\n").error("table: t.csv", "P(a) = ?")


def test_a_large_table(desk):
    rows = [",".join([f"r{i}", *(str((i * j) % 7) for j in range(40))]) for i in range(40)]
    desk.write("\n".join([",".join(["R\\C", *(f"c{j}" for j in range(40))]), *rows]))
    assert desk.answers("table: t.csv", "P(r1 | c1) = ?") == [f"1/{sum(i % 7 for i in range(40))}"]


def test_normalise_forgives_rounded_totals_but_not_wrong_ones(desk):
    table = "X\\Y,u,v,Total\na,0.333,0.333,0.667\nb,0.333,0,0.333\nTotal,0.667,0.333,1\n"
    assert desk.write(table).answers("table: t.csv normalise", "P(a) = ?") == ["2/3"]
    assert "is 0.666, not 0.9" in desk.write(table.replace("0.667", "0.9")).text("table: t.csv normalise", "P(a) = ?")
    assert desk.write(TOTALS.replace("16,20", "16,21")).answers("table: t.csv normalise", ASK) == ["inconsistent"]
