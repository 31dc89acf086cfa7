"""A table is judged by its numbers and shape as well as by its words."""

import pytest
from reading.tables.saving import as_xlsx

ASK = "P(rain | ran) = ?"
ROWS = "rain,4,16{}\nwind,27,3{}\nsun,30,20{}\n"
PLAIN, SUMMED = ROWS.format("", "", ""), ROWS.format(",20", ",30", ",50")
GROUPS = "rain,ran,4\nrain,rested,16\nwind,ran,27\nwind,rested,3\nsun,ran,30\nsun,rested,20\n"


@pytest.mark.parametrize(
    "name",
    [
        "Row Total",
        "row_sum",
        "Overall",
        "Σ",
        "$\\sum$",
        "小计",
        "合 计",
        "Total (n)",
        "All days",
        "总天数",
        "Total Result",
    ],
)
def test_a_total_under_any_name_that_says_so(desk, name):
    desk.write(f"W\\D,ran,rested,{name}\n{SUMMED}{name},61,39,100\n")
    assert desk.answers("table: t.csv", ASK, "P(ran | rain) = ?") == ["4/61", "1/5"]
    desk.write(f"W\\D,ran,rested,{name}\n{SUMMED.replace('16,20', '16,21')}")
    assert desk.answers("table: t.csv", ASK) == ["inconsistent"]


@pytest.mark.parametrize(
    "table",
    [
        "W\\D,ran,rested\nrain,4,16\nwind,27,3\nSubtotal,31,19\nsun,30,20\nSubtotal,30,20\nTotal,61,39\n",
        "W\\D,ran,rested\nBad days total,31,19\nrain,4,16\nwind,27,3\nGood days total,30,20\nsun,30,20\n",
        "W\\D,ran,walked,小计,rested,合计\nrain,4,6,10,10,20\nwind,27,1,28,2,30\nsun,30,9,39,11,50\n",
        "W,N(W),N(ran, W)\nrain,20,4\nwind,30,27\nsun,50,30\nAll weathers,100,61\n",
        "W,N(W),P(ran | W)\nrain,20,0.2\nwind,30,0.9\nsun,50,0.6\nTotal days,100,\n",
        f"Count of Day,Column Labels,,\nRow Labels,ran,rested,Grand Total\n{SUMMED}Grand Total,61,39,100\n",
        f"Year,(All),,\n,,,\nCount of Day,Column Labels,,\nRow Labels,ran,rested,Grand Total\n{SUMMED}",
        f"Count - Day,Day,,\nWeather,ran,rested,Total Result\n{SUMMED}Total Result,61,39,100\n",
        f"计数项:活动,活动,\n天气,ran,rested\n{PLAIN}",
        f"Weather,Day,,Total\n,ran,rested,\n{SUMMED}",
        f",id,id\nDay,ran,rested\nWeather,,\n{PLAIN}",
        "W\\D,ran,rested\nrain,0.0655737704918033,0.410256410256410\nwind,0.442622950819672,0.0769230769230769\n"
        "sun,0.491803278688525,0.512820512820513\n",
        "W,rain,wind,sun\nP(W),0.2,0.3,0.5\nP(ran | W),0.2,0.9,0.6\n",
        "W,P(W),P(ran | W)\nrain,1/5,0.2\nwind,0.3,0.9\nsun,0.5,0.6\nfog,0,#DIV/0!\n",
        "W,P(W),P(ran, W)\nrain,0.2,0.2 × 0.2 = 0.04\nwind,0.3,27 ÷ 100 = 27%\n"
        "sun,1 - 0.5 = 1/2,$\\frac35\\cdot\\frac12=0.3$\n",
        "$W$,$\\mathbb{P}(W)$,$\\Pr\\left(\\text{ran} \\mid W\\right)$\n\\text{rain},\\dfrac{1}{5},20\\%\n"
        "$\\mathrm{wind}$,$$0.3$$,\\(\\frac{9}{10}\\)\n\\textbf{sun},\\[0.5\\],$60\\%$\n",
    ],
)
def test_tables_as_they_are_laid_out(desk, table):
    assert desk.write(table).answers("table: t.csv", ASK) == ["4/61"]


@pytest.mark.parametrize(
    ("table", "task", "value"),
    [
        ("D,N(D)\nminor,20\nmajor,7\nTotal loss,3\n", "P(minor)", "2/3"),
        ("W,N(W)\nrain,20\nwind,30\nsun,50\n", "P(sun)", "1/2"),
        ("A\\B,u,v\na,0.1,0.15\nb,0.05,0.2\nc,0.15,0.35\n", "P(c)", "1/2"),
        ("A,P(A),P(E, A)\na,0.2,0.1\nb,0.3,0.1\nc,0.5,0.2\n", "P(E)", "2/5"),
        ("A\\B,u,v\na,4,10\nb,7,5\nc,11,15\nTotal,22,30\n", "P(c)", "1/2"),
        ("H\\T,u,v\n总院,10,20\nall day,3,5\nnight,1,1\n", "P(night)", "1/20"),
        ("A,P(A),P(E | A)\na,,\nb,0.5,0.5\n", "P(a)", "1/2"),
        ("Cases,Column Labels,,\nRow Labels,0,1,Grand Total\na,1,2,3\nb,3,5,8\n", "P(a)", "3/11"),
        ("Price,N(Price)\n$10-$20,1\n$$,3\n", 'P(Price = "$10-$20")', "1/4"),
        ("Actual,P,N,Total\nyes,3,1,4\nno,2,4,6\n", "P(yes)", "2/5"),
        ("Count of Late,Column Labels,\nRow Labels,0,1\nday,45,\nnight,30,25\n", "P(day)", "9/20"),
        ("A,P(A),P(E | A)\nA,0.25,1\n$\\overline{A}$,0.75,0.08$\\overline{3}$\n", "P(E)", "5/16"),
    ],
)
def test_what_only_looks_like_something_else(desk, table, task, value):
    assert desk.write(table).answers("table: t.csv", f"{task} = ?") == [value]


@pytest.mark.parametrize(
    "table",
    [
        "X,0,1,2\nP,0.2,0.5,0.3",
        "x,0,1,2\nP(X = x),0.2,?,0.3",
        "k,0,1,2,Total\nP(X=k),20%,50%,30%,100%",
        "x,0,1,2\np(x),1/5,1/2,3/10",
        "X,0,1,2\n概率,0.2,0.5,0.3",
        "X,0,1,2\nhow likely,0.2,0.5,0.3",
        "$x_i$,$0$,$1$,$2$\n$P\\{X=x_i\\}$,$\\frac15$,$\\frac12$,$\\frac{3}{10}$",
        "Number of heads,0,1,2\nP(X = n),0.2,0.5,0.3",
        "x,P(X = x)\n0,0.2\n1,0.5\n2,0.3",
        "X,Probability\n0,0.2\n1,0.5\n2,0.3",
    ],
)
@pytest.mark.parametrize("bar", [" | ", "\t"])
def test_a_distribution_as_books_print_it(desk, table, bar):
    rows = [bar.strip("\t") + line.replace(",", bar) for line in table.splitlines()]
    assert desk.answers("table:", *rows, "P(X >= 1) = ?") == ["4/5"]


@pytest.mark.parametrize("cell", ["2/3 = 0.67", "2/3 ≈ 0.667", "2/3 = 0.66", "4/6 = 2/3 = 66.7%", "2/3 = 0.66…"])
def test_later_sides_agree_as_far_as_they_are_written(desk, cell):
    assert desk.write(f"A,P(A)\na,{cell}\nb,?\n").answers("table: t.csv", "P(a) = ?") == ["2/3"]


@pytest.mark.parametrize("cell", ["2/3 = 0.68", "2/3 = 0.660", "0.67 = 2/3", "2/3 = 1", "2/3 = 0.67 = 60%"])
def test_a_cell_that_disagrees_with_itself(desk, cell):
    assert " is not " in desk.write(f"A,P(A)\na,{cell}\nb,?\n").error("table: t.csv", "P(a) = ?")


@pytest.mark.parametrize(
    "content",
    [
        *(f"W,D,{name}\n{GROUPS}" for name in ("Counts", "size", "len", "0", "count_star()", "N", "次数", "Students")),
        f"W,D,Counts\n{GROUPS}Total,,100\n",
        "W,D,Counts,Percent\nrain,ran,4,4%\nrain,rested,39,39%\nsun,ran,57,57%\n",
        "W,D,proportion\nrain,ran,0.03333333333333333\nrain,rested,0.49166666666666664\nsun,ran,0.475\n",
        "W,D,Year,size\nrain,ran,2020,1\nrain,ran,2021,3\nrain,rested,2020,9\nsun,ran,2020,50\nsun,ran,2021,7\n",
        "W,D,n\nrain,ran,4\nrain,rested,16\nrain,小计,20\nsun,ran,57\nsun,rested,23\nsun,小计,80\n合计,,100\n",
        '"W" "D" "Freq"\n"1" "rain" "ran" 4\n"2" "sun" "ran" 57\n',
        "W D Freq\n1 rain ran 4\n2 sun ran 57\n",
    ],
)
def test_grouped_records(desk, content):
    assert desk.write(content).answers("records: t.csv", ASK) == ["4/61"]


@pytest.mark.parametrize(
    ("content", "task", "value"),
    [
        ("Name,Sex,Age\nAnn,f,34\nBob,m,51\nCai,f,28\n", "P(f)", "2/3"),
        ("学号,性别,年龄\n2301,女,19\n2307,男,18\n2304,女,20\n", "P(女)", "2/3"),
        ("Sex,Height,size\nf,161.5,2\nf,170.2,4\nm,180.1,3\n", "P(f)", "2/3"),
        ("Height,Weight\n171,70\n160,55\n182,81\n", "P(Height > 170)", "2/3"),
        ("Day,Wang,Zhang\nMon,1,0\nTue,0,1\nWed,1,1\n", "P(Wang = 1)", "2/3"),
        ("Sky,frequency\nrain,daily\nsun,weekly\nrain,daily\n", "P(rain)", "2/3"),
        ("n,Coin\n1,H\n2,T\n3,H\n", "P(H | n > 1)", "1/2"),
        ("Sky,Day,Counts\nrain,ran,30\nrain,rested,5\nsun,ran,12\n", "P(Counts > 10)", "2/3"),
        ("Sky,Km\nrain,1\nsun,2\nsun,4\nSum,7\n", "P(Km > 2)", "1/3"),
        ("Bought,Km\nAll,1\nSome,2\nAll,4\n", "P(All)", "2/3"),
        ("G,Day\nAB,a\nAb,a\naB,b\nab,b\n", "P(G = ab)", "1/4"),
        ("Grade,Day\nA,a\nA-,a\nB,b\nAbsent,b\n", "P(Grade = A)", "1/4"),
        ("A,B\na,1\nb,2\nNULL,1\nnan,2\n#N/A,1\n#REF!,2\nErr:502,1\n<NA>,1\n", "P(a)", "1/2"),
        ('"Sky"\n"1" "rain"\n"2" "sun"\n"3" "sun"\n', "P(sun)", "2/3"),
        ("Day,A\n1,✓\n2,✔️\n3,\n", "P(A)", "2/3"),
        ("Age group\n18 to 25\n26 to 35\n18 to 25\n", 'P("Age group" = "18 to 25")', "2/3"),
    ],
)
def test_raw_records_keep_their_meaning(desk, content, task, value):
    assert desk.write(content).answers("records: t.csv", f"{task} = ?") == [value]


@pytest.mark.parametrize(
    ("keyword", "content", "task", "named"),
    [
        ("records", "Die,Rolled\n1,10\n2,8\n3,12\n", "P(Die > 1)", "as many as Rolled says"),
        ("records", "Score,Pupils\n5,3\n7,10\n10,4\n", "P(Score > 5)", "as many as Pupils says"),
        ("records", "Sex,Class,march\nf,1,9\nf,2,4\nm,1,3\nm,2,8\n", "P(f)", "as many as march says"),
        ("records", "Sex,Smoker,Weight\nf,yes,61\nf,no,58\nm,no,80\n", "P(f)", "as many as Weight says"),
        ("records", "Sex,Age,size\nf,21,3\nf,25,1\nm,23,2\nm,40,7\n", "P(f)", "size could be each row's weight"),
        ("records", "W,D,size\nrain,ran,4\n,rested,16\nsun,ran,30\n,rested,20\n", "P(ran)", "repeat the label above"),
        ("records", "W,D,n\nsun,ran,30\nrain,ran,9\n,rested,7\nsun,rested,2\n", "P(sun)", "repeat the label above"),
        ("records", "W,D,Counts\nrain,ran,<5\nrain,rested,16\nsun,ran,30\n", "P(ran)", "weight <5 is not a number"),
        ("records", "W,D,x\nrain,ran,.25\nrain,rested,.5\nsun,ran,.25\nboth,,1\n", "P(ran)", "both could be a total"),
        ("records", "W;D;Counts\nrain;ran;1.600\nsun;ran;5.700\n", "P(rain)", "Counts could be each row's weight"),
        ("records", "W\tD\tx\nrain\tran\t0,25\nsun\tran\t0,75\n", "P(rain)", "as many as x says"),
        ("records", "W,D,Counts\nrain,ran,1 (25%)\nsun,ran,3 (75%)\n", "P(rain)", "Counts could be each row's weight"),
        ("records", "Sky,Km\nrain,1\nsun,2\nsun,6\nAverage,3\n", "P(Km > 2)", "Average could be a total"),
        ("records", "Sky,Km\nrain,1\nsun,2\nsun,4\n,7\n", "P(Km > 2)", "record 4 is the sum"),
        ("records", "Km,Min\n1,9\n2,20\n4,31\n7,60\n", "P(Km > 2)", "record 4 is the sum"),
        ("records", "A,B\nx,u\nNA,v\nx,v\n", "P(A)", "NA could be missing, or a value"),
        ("records", "H,B\nnull,u\nalt,v\nother,v\n", "P(null)", "null could be missing, or a value"),
        ("records", "Day,Wang\nMon,值班\nTue,\nWed,值班\n", "P(Wang)", "only 值班 and blanks"),
        ("records", "A\nyes\n\nyes\n", "P(A)", "a blank row could be"),
        *(("records", f"Pupil,Passed\nAnn,{c}\nBob,\n", "P(Passed)", f"{c} could mean yes") for c in "✗×❌✘☒❎"),
        ("records", "A,B\nyes,u\nY,u\nno,v\n", "P(yes)", "yes and Y could be one value"),
        ("records", "A,B\nnon smoker,u\nnon-smoker,u\nsmoker,v\n", "P(smoker)", "could be one value"),
        ("records", "A,B\nUK,u\nuk,u\nUS,v\n", "P(US)", "UK and uk could be one value"),
        ("records", "A;Km\na;1,250\na;0.5\n", "P(Km > 2)", "beside 0.5, 1,250 could be 1250 or 1.250"),
        ("records", "A\tn\na\t1,250\nb\t0,5\n", "P(a)", "beside 0,5, 1,250"),
        ("records", "Ann,f,34\nBob,m,51\nCai,f,28\nDan,m,30\n", "P(f)", "could be the header"),
        ("table", "A\\B\tu\tv\na\t1,250\t0,5\nb\t1\t2\n", "P(a)", "beside 0,5, 1,250"),
        ("table", "A\\B,u,v\nTotal of both,9,9\na,1,2\nb,3,4\n", "P(a)", "Total of both could be a total"),
        ("table", f"Day,ran,rested\nWeather,,\n{PLAIN}", "P(ran)", "Weather could be a note"),
        ("table", "W,N(W),P(E | W)\na,45,0.8\nb,50,0.7\nSchool,95,0.75\n", "P(E)", "School could be a total"),
        ("table", "A,P(A)\na,$1\\frac12$\nb,?\n", "P(a)", "1 1/2 is not a number"),
    ],
)
def test_two_readings_are_refused(desk, keyword, content, task, named):
    assert named in desk.write(content).error(f"{keyword}: t.csv", f"{task} = ?")


@pytest.mark.parametrize(("keyword", "name"), [("table", "P(A)"), ("records", "proportion")])
def test_long_decimals_are_fractions_and_the_output_says_so(desk, keyword, name):
    text = desk.write(f"A,{name}\na,{1 / 3}\nb,{2 / 3}\n").text(f"{keyword}: t.csv", "P(a) = ?")
    assert "0.3333333333333333 as 1/3" in text
    assert "a) = 1/3 " in text


def test_a_declared_value_is_not_missing(desk):
    desk.write("H,B\nnull,u\nalt,v\nnull,v\nNA,u\n")
    assert desk.answers("records: t.csv", "H in {null, alt}", "P(null) = ?") == ["2/3"]


def test_a_rounded_total_with_no_name_is_not_rescaled_away(desk):
    desk.write("X\\Y,u,v,both\na,0.333,0.333,0.667\nb,0.222,0.111,0.334\n")
    assert "both could be a total" in desk.error("table: t.csv normalise", "P(u) = ?")


@pytest.mark.parametrize(
    "after",
    ["\tP(丙) = ?", "P(丙)\t= ?", "P(丙) = ?\t# nobody", "\n\t\nP(丙)\t=\t?", "note:\tnobody\nP(丙) = ?", "求\tP(丙)"],
)
def test_pasted_rows_end_where_the_statements_start(desk, after):
    rows = ("\t一\t二\t三\t四", "甲\t✓\t\t✓", "丁", "丙\t\t✓\t\t", "戊\t\t\t\t")
    assert desk.answers("records: transposed", *rows, after, "P(甲) = ?") == ["1/4", "1/2"]


def merged(rows, *spans):
    return as_xlsx(rows, lambda book: [book.active.merge_cells(span) for span in spans])


def test_merged_cells(desk):
    rows = [["A survey"], ["Weather", "Day", None, "Total"], [None, "ran", "rested"]]
    rows += [["rain", 4, 16, 20], ["wind", 27, 3, 30], ["sun", 30, 20, 50]]
    desk.write(merged(rows, "A1:D1", "A2:A3", "B2:C2", "D2:D3"), "t.xlsx")
    assert desk.answers("table: t.xlsx", "P(Weather = rain | Day = ran) = ?") == ["4/61"]
    desk.write(merged(rows, "A1:D1", "A2:A3", "B2:C2", "D2:D3", "B5:C5"), "t.xlsx")
    assert "t.xlsx:5:3: the merged number 27" in desk.error("table: t.xlsx", ASK)
    rota = [["Day", "A", "B", "Room", None], [1, "x", None, "r", None], [2, None, None, "s", None], [3, None, "x", "r"]]
    desk.write(merged(rota, "B2:C3", "D1:E1", "D2:E2"), "t.xlsx")
    assert desk.answers("records: t.xlsx", "P(A | B) = ?") == ["2/3"]


def test_the_options_in_chinese(desk):
    desk.write("天氣,雨,晴,全部的\n跑,1,3,4\n歇,2,4,6\n".encode("big5"))
    line = "表格：t.csv 编码 big5 转置 表头 天气\\活动 合计项 全部的，非 晴 归一化"
    assert desk.answers(line, "求P(雨|跑)") == ["1/4"]
    desk.write("甲,乙,三月\n是,是,1\n是,否,5\n否,是,3\n-,是,9\n")
    assert desk.answers('记录：t.csv 权重 三月 缺失值 "-"', "求P(甲=是)") == ["2/3"]
    assert desk.answers("记录：t.csv 权重 无", "求P(甲=是)") == ["1/2"]


def test_the_encoding_is_told_and_can_be_set(desk):
    table = "天氣,N(天氣)\n雨,3\n晴,4\n"
    assert "encoding" not in desk.write(table.encode("utf-8-sig")).text("table: t.csv", "P(雨) = ?")
    assert "The encoding is GB18030." in desk.write(table.encode("gbk")).text("table: t.csv", "P(雨) = ?")
    assert desk.write(table.encode("big5")).answers("table: t.csv encoding big5", "P(雨) = ?") == ["3/7"]
    assert "there is no encoding big6" in desk.error("table: t.csv encoding big6", "P(雨) = ?")
