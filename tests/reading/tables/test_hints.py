"""Every line that a refusal offers is accepted when it is pasted in, and gives the reading that it promises."""

import ast
import re
from pathlib import Path

import pandas
import pytest
from reading.tables.saving import as_xlsx

from bayes_sym import InputError, Problem, reading

WEATHER = "P(下雨 | 跑步) = ?"
RUN = "P(rain | run) = ?"
THIRDS = "variable A { type discrete [3] { a, b, c }; } probability (A) { table 0.333, 0.333, 0.333; }"
# The line, the file, the task, and the answer after each line on offer.
CASES = [
    (
        "table: t",
        "天气,共几天,跑了几天\n下雨,20 天,4 天\n刮风,30 天,27 天\n晴天,50 天,30 天\n合计,100 天,61 天",
        WEATHER,
        ["4/61"],
    ),
    (
        "table: t",
        "天气情况,跑步天数,未跑步天数\n下雨,20,4\n刮风,30,27\n晴天,50,30",
        "P(下雨 | 未跑步, 下雨) = ?",
        ["1"],
    ),
    ("table: t", "天气,跑步天数,未跑步天数\n下雨,20,4\n刮风,30,27\n晴天,50,30", "P(跑步) = ?", ["100/161"]),
    (
        "table: t",
        "天气,天数,比例,跑步天数,跑步概率,联合,备注\n下雨,20,20/100 = 0.2,4,20%,0.04,湿\n刮风,30,0.3,27,90%,0.27,\n"
        "晴天,50,0.5,30,60%,0.3,好",
        WEATHER,
        ["4/61"],
    ),
    ("table: t", "天气,下雨,刮风,晴天\n天数,20,30,50\n跑了,4,27,30", WEATHER, ["4/61"]),
    ("table: t", "天气,先验 P(天气),似然 P(跑步 | 天气)\n下雨,0.2,0.2\n刮风,0.3,0.9\n晴天,0.5,0.6", WEATHER, ["4/61"]),
    ("table: t", "Sky,Days,Chance of a jog\nrain,20,0.2\nwind,30,0.9\nsun,50,0.6", RUN, ["4/61"]),
    (
        "table: t",
        "Sky,Prior,Likelihood,Joint,Posterior\nrain,.2,.2,.04,.066\nwind,.3,.9,.27,.443\nsun,.5,.6,.3,.492",
        RUN,
        ["4/61"],
    ),
    (
        "table: t",
        "W,P(W),P(run | W),P(W) × P(run | W)\nrain,.2,.2,.04\nwind,.3,.9,.27\nsun,.5,.6,.3",
        RUN,
        ["4/61"],
    ),
    ("table: t", "Sky,Share,With a run\nrain,.2,.04\nwind,.3,.27\nsun,.5,.3", RUN, ["8/239", "4/61"]),
    ("table: t", ",days,ran\nrain,20,4\nwind,30,27\nsun,50,30", "P(ran | rain) = ?", ["1/6", "1/5"]),
    ("table: t", "Eye colour,fair,dark\nblue,3,1\nbrown,2,4", "P(Hair = fair) = ?", ["1/2"]),
    ("table: t", "X,0,1,2\nFrequency,2,5,3", "P(X > 0) = ?", ["4/5"]),
    ("table: t", "A,yes,no,Total\nyes,1,2,3\nno,3,4,7", "P(A = yes | B = yes) = ?", ["1/4"]),
    (
        "table: t as S\\T",
        "S,pos,neg\nill,0.9,0.1\nwell,0.1,0.9",
        "P(pos | ill) = ?",
        ["9/10", "bounded", "inconsistent"],
    ),
    (
        "table: t # sizes",
        "S\\P,cash,card\nsmall,4,10\nmedium,7,5\nlarge,11,15",
        "P(small | cash) = ?",
        ["4/11", "2/11"],
    ),
    ("table: t", "S\\P,cash,card,Total\ns,4,10,14\nm,7,5,12\nthe lot,11,15,26", "P(s | cash) = ?", ["4/11", "2/11"]),
    ("table: t", "S\\P,u,v,base\ns,4,10,14\nm,7,5,12\nboth,11,15,26", "P(u) = ?", ["11/26", "11/52"]),
    ("table: t", "S\\P,u,v,answered,skipped\ns,4,10,14,1\nm,7,5,12,3", "P(u) = ?", ["11/30", "11/56"]),
    ("table: t", "S\\P,u,v,skipped,answered\ns,4,10,1,14\nm,7,5,3,12", "P(u) = ?", ["11/30", "11/56"]),
    ("records: t", "A,B,in May\na,u,6\na,v,54\nb,u,14", "P(a | u) = ?", ["3/10", "1/2"]),
    ("records: t", "n,Coin\n1,H\n2,T\n3,H", "P(H) = ?", ["2/3", "2/3"]),
    ("records: t", "A,n,Freq\na,1,2\nb,3,1", "P(a) = ?", ["1/4", "2/3", "1/2"]),
    ("records: t", "A,n\na,1\na,many", "P(a) = ?", ["1"]),
    ("records: t", "A,count\na,1\nb,5", "P(count > 2) = ?", ["1/2"]),
    ("records: t", "A,Km,Min\na,1,9\na,4,20\nEveryone,5,29", "P(Km > 1) = ?", ["1/2", "2/3"]),
    ("records: t", "Km,Min\n2,9\n1,20\n4,31\n7,60", "P(Km > 2) = ?", ["1/2"]),
    ("records: t transposed", "Day,Mon,Tue,Wed,Total\nA,x,,x,2\nB,,x,x,2", "P(A) = ?", ["2/3", "None"]),
    ("records: t", "H,B\nnull,u\nalt,v\nnull,NA", "P(alt) = ?", ["1", "1/3"]),
    ("records: t", "Day,A\nMon,late\nTue,\nWed,late", "P(A = late) = ?", ["1"]),
    ("records: t", "W,D\nrain,ran\n,ran\nsun,ran\n,rested", "P(rain) = ?", ["1/2"]),
    ("records: t", "Sex,G\nM,a\nm,a\nF,b\nM,a", "P(Sex = M) = ?", ["1/2"]),
    ("network: t", THIRDS, "P(A = a) = ?", ["1/3"]),
]


@pytest.mark.parametrize(("line", "content", "task", "answers"), CASES, ids=range(len(CASES)))
def test_each_line_on_offer(desk, line, content, task, answers):
    offers = desk.write(content, "t").offers(line, task)
    pasted = [[offer] if ": " in offer else [line, offer] for offer in offers]
    assert [desk.answers(*lines, task)[0] for lines in pasted] == answers


def test_every_hint_that_shows_a_line_is_tried(desk):
    """Such a hint has an indented hole on a line of its own. A command to convert a file is no line of ours."""
    hints = ""
    for line, content, task, _ in CASES:
        hints += desk.write(content, "t").error(line, task)
    folder = Path(reading.__file__).parent
    for path in [folder / "bif.py", *(folder / "tables").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text":
                template = node.args[0].value
                if "\n    {" in template and "{command}" not in template:
                    assert re.search("(?s:.*)".join(map(re.escape, re.split(r"\{\w+\}", template))), hints), template


@pytest.mark.parametrize("word", ["as", "totals", "weight", "missing", "sheet", "encoding"])
def test_the_example_for_an_option_is_accepted(desk, word):
    rows = [["Sky", "Freq"], ["a", 1], ["b", 3]] if word != "as" else [["", "u", "v"], ["a", 1, 0], ["b", 1, 2]]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    desk.write(as_xlsx(rows, lambda book: setattr(book.active, "title", "Sheet2")) if word == "sheet" else text, "t")
    keyword = "table" if word == "as" else "records"
    example = desk.error(f"{keyword}: t {word}", "P(a) = ?").partition("write it as ")[2]
    assert desk.answers(f"{keyword}: t {example}", "P(a) = ?") == ["1/4"]


@pytest.mark.parametrize(
    ("make", "columns", "answers"),
    [
        (Problem.from_records, {"A": ["a", "a", "b"], "B": ["u", "v", "u"], "in May": [6, 4, 10]}, ["1/2", "2/3"]),
        (Problem.from_records, {"A": ["a", "NA", "a", "NA"]}, ["1", "1/2"]),
        (Problem.from_table, {"A\\B": ["a", "b", "c"], "u": [1, 2, 3], "v": [4, 3, 7]}, ["1/2", "1/4"]),
        (Problem.from_table, {"A": ["a", "b"], "days": [1, 3]}, ["1/4"]),
    ],
)
def test_for_a_frame_the_hint_shows_keywords(make, columns, answers):
    with pytest.raises(InputError) as caught:
        make(pandas.DataFrame(columns)).solve("P(A = a)")
    calls = [
        ast.parse(f"f({line})").body[0].value for line in str(caught.value).splitlines() if line.startswith("    ")
    ]
    keywords = [{keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords} for call in calls]
    assert [str(make(pandas.DataFrame(columns), **given).solve("P(A = a)").value) for given in keywords] == answers
