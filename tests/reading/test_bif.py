"""BIF files, as other tools write them and as they go wrong."""

import random
import re
from fractions import Fraction

import pytest

from bayes_sym import InputError, Problem
from bayes_sym.reading import bif
from bayes_sym.reading.syntax.line import Line
from bayes_sym.reading.tables.options import Options

OPTIONS = Options(Line("network:"))
BLOCKS = [
    "network garden {\n}",
    "variable Rain {\n  type discrete [ 2 ] { yes, no };\n}",
    "variable Hose {\n  type discrete [ 3 ] { off, low, high };\n}",
    "variable Wet {\n  type discrete [ 2 ] { yes, no };\n}",
    "probability ( Rain ) {\n  table 0.2, 0.8;\n}",
    "probability ( Hose ) {\n  table 0.5, 0.3, 0.2;\n}",
]
ROWS = [
    "(yes, off) 0.9, 0.1;",
    "(yes, low) 0.9, 0.1;",
    "(yes, high) 0.9, 0.1;",
    "(no, off) 0.0, 1.0;",
    "(no, low) 0.4, 0.6;",
    "(no, high) 0.75, 0.25;",
]


def wet(rows):
    return "probability ( Wet | Rain, Hose ) {\n  " + "\n  ".join(rows) + "\n}"


CLEAN = "\n".join([*BLOCKS, wet(ROWS)]) + "\n"
ANSWER = Fraction(18, 100) / (Fraction(18, 100) + Fraction(8, 10) * Fraction(27, 100))


@pytest.fixture
def load(tmp_path):
    def read(text, task="P(Rain = yes | Wet = yes) = ?"):
        (tmp_path / "my net.bif").write_bytes(text if isinstance(text, bytes) else text.encode())
        return Problem.parse(f"network: my net.bif  # a comment\n{task}", folder=tmp_path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " "),
        re.sub(r" *([(){};,|]|\[|\]) *", r"\1", CLEAN),
        "// made by hand { \n/* over\n two lines; } */"
        + CLEAN.replace(";", "; // a row\n").replace("0.2,", "0.2,/**/"),
        CLEAN.replace(" {\n", ' {\n  property "position = (1, 2); {x}" ;\n property weight = None ;\n'),
        CLEAN.replace("};\n", "};\n  property position = (10, 20);\n"),
        re.sub(r"\b(garden|Rain|Hose|Wet|yes|no|off|low|high)\b", r'"\1"', CLEAN).replace(",", "").replace(" |", ""),
        "\n".join([*BLOCKS, wet(["default 0.9, 0.1;", *ROWS[3:]])]),
        "\n".join([*BLOCKS, wet([*ROWS[3:], "default 0.9 0.1;"])]),
        "\n".join([*BLOCKS, wet(["table 0.9 0.9 0.9 0 0.4 0.75", "0.1 0.1 0.1 1 0.6 0.25;"])]),
        CLEAN.replace("0.2, 0.8", "2e-1, 8.0E-01").replace("0.4, 0.6", ".4, .6").replace("1.0", "1."),
        CLEAN.replace("table 0.2", "default 0.2").replace("variable", "VARIABLE"),
    ],
    ids=range(13),
)
def test_spellings(load, text):
    assert load(text).run()[0].value == ANSWER


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_rows_and_blocks_changes_nothing(load, seed):
    chance = random.Random(seed)
    blocks = [*BLOCKS, wet(chance.sample(ROWS, len(ROWS)))]
    assert load("\n".join(chance.sample(blocks, len(blocks)))).run()[0].value == ANSWER


def test_values_with_signs_in_them(load):
    text = CLEAN.replace("off", "<5").replace("low", "Asy/Patch").replace("high", '"12 +, or more"')
    assert load(text, 'P(Hose = "Asy/Patch" or Hose = "12 +, or more") = ?').run()[0].value == Fraction(1, 2)


def test_two_spellings_of_one_number_are_two_values(load):
    text = CLEAN.replace("off", "1.1").replace("low", "1.10").replace("high", "2")
    events = ["Hose = 1.1", "Hose = 1.10", "Hose < 2", "Hose = 2.0", "Hose = 3"]
    report = load(text, "\n".join(f"P({event}) = ?" for event in events)).run()
    assert [10 * result.value for result in report] == [5, 3, 8, 2, 0]
    for task in ("E(Hose) = ?", "let Y = 2 Hose\nVar(Y) = ?"):
        with pytest.raises(InputError, match="two values of Hose are the same number"):
            load(text, task)
    with pytest.raises(InputError, match="is not a value of Hose"):
        load(text, "P(Hose = 1.100) = ?")


def test_a_row_near_1_is_rescaled_and_the_output_says_so(load):
    report = load(CLEAN.replace("0.5, 0.3, 0.2", "0.333333, 0.333333, 0.333333"), "P(Hose = low) = ?").run()
    assert report[0].value == Fraction(1, 3)
    assert all(
        "rescaled" in output and "Hose" in output for output in (str(report), report.to_json(), report.to_latex())
    )
    assert "rescaled" not in str(load(CLEAN).run())


@pytest.mark.parametrize(("size", "has_one_scale"), [(64, True), (400, False)])
def test_learned_rows_that_each_miss_1_by_their_own_amount(load, size, has_one_scale):
    tops = [f"0.3{at:016}" for at in range(1, size + 1)]
    values, prior = ", ".join(f"v{at}" for at in range(size)), ", ".join([str(1 / size)] * size)
    rows = " ".join(f"(v{at}) {top}, 0.7;" for at, top in enumerate(tops))
    text = f"""{BLOCKS[0]} {BLOCKS[3]}
        variable X {{ type discrete [ {size} ] {{ {values} }}; }}
        probability ( X ) {{ table {prior}; }}
        probability ( Wet | X ) {{ {rows} }}"""
    assert bool(bif.parse_bif(text, "learned.bif", OPTIONS).tables[0].scale) == has_one_scale
    shares = [top / (top + Fraction(7, 10)) for top in map(Fraction, tops)]
    assert load(text, "P(X = v0 | Wet = yes) = ?").run()[0].value == shares[0] / sum(shares)


def test_a_row_does_not_make_its_condition_possible(load):
    problem = load(CLEAN.replace("0.2, 0.8", "0, 1"), "P(Wet = yes) = ?\nP(Wet = yes | Rain = yes) = ?")
    assert [result.status for result in problem.run()] == ["solved", "undefined"]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("  (no, low) 0.4, 0.6;\n", "", 18, "no row for (no, low)"),
        ("(no, low)", "(no, off)", 23, "twice"),
        ("(no, low)", "(no, lo)", 23, "did you mean low?"),
        ("(no, low)", "(no)", 23, "one label for each parent"),
        ("0.4, 0.6", "0.4, 0.599998", 23, "adds up to 0.999998"),
        ("0.4, 0.6", "0, 0", 23, "adds up to 0"),
        ("0.4, 0.6", "1.4, -0.4", 23, "-0.4 is not a probability"),
        ("0.4, 0.6", "nan, 0.6", 23, "not a probability"),
        ("0.4, 0.6", "1e-999999999, 1", 23, "not a probability"),
        ("0.4, 0.6", "1e400, 1", 23, "adds up to"),
        ("0.4, 0.6", "0,4, 0,6", 23, "4 numbers"),
        ("0.4, 0.6;", "0.4, 0.6", 24, "cannot stand here"),
        ("table 0.2, 0.8", "table 0.2", 13, "needs 2 values"),
        ("[ 3 ]", "[ 4 ]", 7, "3 values"),
        ("off, low, high", "off, low, low", 7, "twice"),
        ("variable Hose", "variable Rain", 6, "already"),
        ("( Hose )", "( Rain )", 16, "needs 2 values"),
        ("( Hose )", "( House )", 15, "did you mean Hose?"),
        ("Rain, Hose )", "Rain, Wet )", 18, "twice"),
        ("( Rain ) {\n  table", "( Rain | Wet ) {\n  default", 12, "circle"),
        (BLOCKS[4], "\n\n", 3, "Rain has no table"),
        (BLOCKS[4], BLOCKS[4] + BLOCKS[4], 14, "already has a table"),
        ("discrete [ 3 ]", "continuous [ 3 ]", 7, "discrete"),
        ("0.25;\n}", "0.25;\n", 24, "ends too soon"),
        ("network garden", "<?xml version", 1, "cannot stand here"),
        (CLEAN, "", 1, "no variable"),
    ],
)
def test_a_fault_is_refused_with_its_line(load, old, new, line, words):
    with pytest.raises(InputError) as caught:
        load(CLEAN.replace(old, new))
    assert words in str(caught.value)
    assert caught.value.place.file.endswith("my net.bif")
    assert caught.value.place.line == line


def test_a_flat_table_in_the_other_order_is_refused(load):
    with pytest.raises(InputError, match="adds up"):
        load("\n".join([*BLOCKS, wet(["table 0.9 0.1 0.9 0.1 0.9 0.1 0 1 0.4 0.6 0.75 0.25;"])]))


def test_files_that_cannot_be_read(load, tmp_path, monkeypatch):
    for name in ("missing.bif", ".", "a\0b"):
        with pytest.raises(InputError) as caught:
            Problem.parse(f"network: {name}", folder=tmp_path)
        assert caught.value.place.file == "<text>"
    with pytest.raises(InputError, match="not text in UTF-8"):
        load(bytes(range(256)))
    with pytest.raises(InputError, match="no file may be read"):
        Problem.parse("network: my net.bif", folder=None)
    monkeypatch.setattr(bif, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="too large"):
        load(CLEAN)


@pytest.mark.parametrize(
    "values",
    [
        ["young adult", "old"],
        ["(0_ 30]", "(30_ 60]"],
        ["[0_ 5)", "[5_ 10)"],
        ["a (b)", "a"],
        ["a; b", "c|d"],
        ["http://x", "{y}"],
        ["1", "1 or more"],
    ],
)
def test_names_as_pgmpy_writes_them(tmp_path, values):
    first, second = values
    (tmp_path / "n.bif").write_text(
        f"""network unknown {{\n}}
variable Age group {{\n    type discrete [ 2 ] {{ {first}, {second} }};\n}}
variable B {{\n    type discrete [ 2 ] {{ True, False }};\n    property fast = B{{True|False}} ;\n}}
variable C {{\n    type discrete [ 2 ] {{ {first}, {second} }};\n}}
probability ( Age group ) {{\n    table 0.4, 0.6 ;\n}}
probability ( C ) {{\n    table 1.0, 0.0 ;\n}}
probability ( B | Age group, C ) {{
    ( {first}, {first} ) 0.5, 0.5;\n    ( {first}, {second} ) 0.1, 0.9;
    ( {second}, {first} ) 0.25, 0.75;\n    ( {second}, {second} ) 0.1, 0.9;\n\n}}"""
    )
    problem = Problem.parse("network: n.bif", folder=tmp_path)
    assert str(problem.solve(f'P("Age group" = "{first}" | B = True)').value) == "4/7"


@pytest.mark.parametrize("keyword", ["network", "records", "table"])
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("ARFF", "% days\n@RELATION days\n"),
        ("Hugin", "% by hand\nnet\n{\n}\n"),
        ("XMLBIF", '<?xml version="1.0"?>\n<BIF VERSION="0.3">'),
        ("XDSL", '<?xml version="1.0"?>\n<smile version="1.0">'),
        ("DSC", 'belief network "unknown"\n'),
    ],
)
def test_another_format_is_named_whatever_its_ending(tmp_path, keyword, name, start):
    (tmp_path / "n.bif").write_text(start)
    with pytest.raises(InputError, match=f"the {name} format.*\n.*convert"):
        Problem.parse(f"{keyword}: n.bif", folder=tmp_path)


def test_a_default_row_cannot_stand_for_a_vast_table():
    names = [f"V{at}" for at in range(60)]
    text = "".join(f"variable {name} {{ type discrete [2] {{a, b}}; }}" for name in names)
    with pytest.raises(InputError, match="too many"):
        bif.parse_bif(text + f"probability ({' '.join(names)}) {{ default 0.5 0.5; }}", "vast.bif", OPTIONS)


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_is_read_or_refused(seed):
    chance, pieces = random.Random(seed), re.findall(r"[\w.]+|\W", CLEAN)
    strays = [*pieces, '"', '""', "/*", "//", "\0", "property", "default", "1e999", "９", "²", "9" * 5000, "e", "|"]
    for _ in range(500):
        mangled = list(pieces)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(mangled))
            mangled[at : at + chance.choice([0, 1, 1, 9, 999])] = chance.choices(strays, k=chance.randint(0, 2))
            mangled = mangled or [""]
        try:
            tables = bif.parse_bif("".join(mangled), "mangled.bif", OPTIONS).tables
        except InputError as error:
            assert error.place.line >= 1
        else:
            assert all(
                sum(table.weights) * len(table.variable.values) == table.scale * len(table.weights) for table in tables
            )
