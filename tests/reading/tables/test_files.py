"""Files as people save them give the clean file's result."""

import csv

import pytest
from reading.tables.saving import as_csv, as_markdown, as_xlsx, repacked

from bayes_sym.reading.tables.grids import delimited, workbook
from bayes_sym.reading.tables.summaries import body

SAMPLES = {
    "counts": (
        "table:",
        [["天气", "N(天气)", "N(跑步, 天气)"], ["下雨", 2000, 400], ["刮风", 3000, 2700], ["晴天", 5000, 3000]],
    ),
    "two-way": (
        "table:",
        [["天气\\活动", "跑步", "休息"], ["下雨", 0.04, 0.16], ["刮风", 0.27, 0.03], ["晴天", 0.3, 0.2]],
    ),
    "records": (
        "records:",
        [["天气", "活动", "人数"], ["下雨", "跑步", 400], ["下雨", "休息", 1600], ["晴天", "跑步", 5700]],
    ),
}
ASK = "P(下雨 | 跑步) = ?"


def german(number):
    return f"{number:.2f}".replace(".", ",")


SAVED = {
    "clean": as_csv,
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "bars": lambda rows: as_csv(rows, delimiter="|"),
    "semicolons": lambda rows: as_csv(rows, german, delimiter=";"),
    "thousands": lambda rows: as_csv(rows, "{:,}".format),
    "thousands with tabs": lambda rows: as_csv(rows, "{:,}".format, delimiter="\t"),
    "thousands with spaces": lambda rows: as_csv(rows, lambda n: f"{n:,}".replace(",", "\u202f")),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "no quotes": lambda rows: as_csv(rows).replace('"', ""),
    "title": lambda rows: "A hundred days\n" + as_csv(rows),
    "titles with commas": lambda rows: "Days,,\nMade, today\n\n" + as_csv([[*row, ""] for row in rows]),
    "note": lambda rows: as_csv(rows) + "\n来源：日记\n",
    "empty rows": lambda rows: "\n" + as_csv(rows).replace("\r\n", "\n,,\n\n"),
    "empty first column": lambda rows: as_csv([["", *row] for row in rows]),
    "trailing separator": lambda rows: as_csv([rows[0], *([*row, ""] for row in rows[1:])]),
    "padded": lambda rows: as_csv([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "old line ends": lambda rows: as_csv(rows, lineterminator="\r").rstrip(),
    "separator line": lambda rows: "sep=;\n" + as_csv(rows, german, delimiter=";"),
    "byte-order mark": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "gbk": lambda rows: as_csv(rows).encode("gbk"),
    "utf-16": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "markdown": as_markdown,
    "markdown in prose": lambda rows: f"# Days\n\nSome text.\n\n{as_markdown(rows, '')}\nMore text.\n",
    "xlsx": as_xlsx,
    "xlsx under a title": lambda rows: as_xlsx([[None, "Days"], [], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_it_was_saved(desk, sample, way):
    keyword, rows = SAMPLES[sample]
    assert desk.write(SAVED[way](rows), "t").answers(f"{keyword} t", ASK) == ["4/61"]


def test_what_is_skipped_is_told(desk):
    desk.write("A survey\n\nA,B\na,u\nb,v\nSource: us\n")
    assert "Skipped as a title or a note: A survey / Source: us" in desk.text("records: t.csv", "P(a) = ?")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(desk, encoding):
    desk.write(("A,B\n" + "tea,u\n" * 50_000 + "café,u\ncafé,v\n").encode(encoding))
    assert desk.answers("records: t.csv", "P(u | café) = ?") == ["1/2"]


def test_a_point_in_a_file_with_semicolons(desk):
    assert desk.write("A;P(A)\na;0.125\nb;0.875\n").answers("table: t.csv", "P(a) = ?") == ["1/8"]
    assert desk.write("A;N(A)\na;1.000.000\nb;1.000,0\n").answers("table: t.csv", "P(b) = ?") == ["1/1001"]
    assert "t.csv:2:2: 1.250 could be 1250 or a decimal" in desk.write("A;N(A)\na;1.250\nb;3\n").error(
        "table: t.csv", "P(a) = ?"
    )


def test_a_markdown_file_with_two_tables(desk):
    table = as_markdown(SAMPLES["counts"][1])
    assert "t.md:7:1: a second table" in desk.write(f"{table}\n{table}", "t.md").error("table: t.md", ASK)
    assert "t.md:7:1: a second table" in desk.write(f"{table}and\n{table}", "t.md").error("table: t.md", ASK)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.2, "0%", "20%"),
        (0.2, "0.0%", "20.0%"),
        (0.125, "0%", "0.125"),
        (0.2, "0.00", "0.20"),
        (1 / 3, "0.00", "0.333333333333333"),
        (1 / 3, "# ?/?", "1/3"),
        (0.333, "# ?/?", "0.333"),
        (0.1 + 0.2, "General", "0.3"),
        (20, '0"%"', "20"),
        (1200, "#,##0", "1200"),
        (1e-7, "0.00E+00", "0.0000001"),
        (True, "General", "True"),
    ],
)
def test_a_format_chooses_the_spelling_only_where_that_loses_nothing(value, number_format, text):
    assert workbook.text_of(value, number_format) == text


def test_sheets(desk):
    def add_sheets(book):
        book.create_sheet("Empty", 0)
        second = book.create_sheet("Second try")
        for row in [["A", "P(A)"], ["a", 0.2], ["b", 0.8]]:
            second.append(row)
        second["B2"].number_format = "0%"

    desk.write(as_xlsx([["A", "N(A)"], ["a", 1], ["b", 3]], add_sheets), "t.xlsx")
    assert "The sheet is Sheet. Sheets not read: Second try." in desk.text("table: t.xlsx", "P(a) = ?")
    assert "P(a) = 20%" in desk.text('table: t.xlsx sheet "Second try"', "P(a) = ?")
    assert "did you mean Second try?" in desk.error("table: t.xlsx sheet Second", "P(a) = ?")


def test_a_formula_gives_its_stored_value(desk):
    data = as_xlsx([["A", "N(A)"], ["a", 1], ["b", "=B2*3"]])
    assert "t.xlsx:3:2: this cell's formula has not been calculated" in desk.write(data, "t.xlsx").error(
        "table: t.xlsx", "P(a) = ?"
    )
    stored = repacked(data, lambda xml: xml.replace(b"<v />", b"<v>3</v>").replace(b"<v></v>", b"<v>3</v>"))
    assert "t.xlsx:3:2: this cell's formula" in desk.write(stored, "t.xlsx").error("table: t.xlsx", "P(a) = ?")
    stored = repacked(stored, lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""), "workbook.xml")
    assert desk.write(stored, "t.xlsx").answers("table: t.xlsx", "P(a) = ?") == ["1/4"]


def test_a_merged_label_counts_for_each_of_its_rows(desk):
    rows = [["A", "B", "n"], ["a", "u", 1], [None, "v", 2], ["b", "u", 5]]
    desk.write(as_xlsx(rows, lambda book: book.active.merge_cells("A2:A3")), "t.xlsx")
    assert desk.answers("records: t.xlsx", "P(a) = ?") == ["3/8"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04 and no more", "not an xlsx workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old Excel file"),
        (b"A,B\n" + b"a,b\n" * 100 + b"a\0,b\n", "not text"),
        ("A,B\né,b\n".encode() + b"a,b\n" * 100_000 + b"\xff,b\n", "not text in UTF-8"),
        (b"A,B\n" + b"a" * (delimited.LONGEST_LINE + 1), "too long"),
        (b'A,B\na,"' + b"a,b\n" * 50_000, "never closed"),
        (b",".join(b"c%d" % n for n in range(20_001)) + b"\n1,2\n", "too many columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read(desk, content, message):
    assert message in desk.write(content).error("records: t.csv", "P(A = a) = ?")


def test_a_table_past_the_limit(desk):
    desk.write("A,N(A)\n" + "".join(f"a{n},1\n" for n in range(body.MOST_ROWS + 1)))
    assert "this table is too large" in desk.error("table: t.csv", "P(a1) = ?")


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + b" " * workbook.MOST_UNPACKED),
        lambda xml: xml.replace(b'<row r="2"', b'<row r="2000000000"'),
        lambda xml: xml.replace(
            b"</sheetData>",
            b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 3000)) + b"</sheetData>",
        ),
    ],
    ids=["bytes", "rows", "cells"],
)
def test_a_small_workbook_that_unpacks_to_something_huge(desk, change):
    desk.write(repacked(as_xlsx([["A", "N(A)"], ["a", 1]]), change), "t.xlsx")
    assert "this workbook is too large" in desk.error("table: t.xlsx", "P(a) = ?")
