"""Markdown as GitHub and KaTeX read it, and HTML in a browser."""

import html
import json
import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt
from printing import katex
from problems import AWKWARD, SCREENING

from bayes_sym import Problem
from bayes_sym.language.dollars import read_maths
from bayes_sym.language.symbols import ACCENTS, FONTS, FRACTIONS, FUNCTIONS, SIZES, SPACES, SYMBOLS
from bayes_sym.printing import writers
from bayes_sym.printing.formulas.latex import Latex
from bayes_sym.printing.pages.model import Document
from bayes_sym.printing.pages.options import Options
from bayes_sym.printing.writers.markdown import NotebookLatex, PortableLatex

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def markdown(examples, hard):
    return "\n".join(report.to_markdown(lang=lang) for report in (*examples, *hard.values()) for lang in ("en", "zh"))


def test_every_formula_parses_in_katex(markdown):
    found = katex.formulas(markdown)
    assert len(found) > 300 and katex.failures(found) == []
    assert len(katex.failures([r"\frac{1}", r"\text{a_b}"])) == 2


def test_markdown_changes_no_formula(markdown):
    """GitHub reads Markdown first, and only then looks for formulas."""
    rendered = html.unescape(GITHUB.render(markdown))
    for formula in set(katex.formulas(markdown)):
        # Unlike CommonMark, GitHub keeps two backslashes at the end of a line.
        assert re.sub(r"\s*\n\s*", "\n", formula).replace("\\\\\n", "\\\n") in rendered


def test_no_inline_formula_touches_a_letter_or_a_wide_stop(markdown):
    text = katex.without_code(markdown)
    for found in katex.FORMULA.finditer(text):
        assert text[found.start() - 1] in " \n" and text[found.end()] in " \n.,;:?!)"


def test_text_stays_text_in_markdown(hard):
    rendered = GITHUB.render(hard["awkward"].to_markdown() + "\n" + hard["notes"].to_markdown())
    assert not re.search(r"<(b|em|a|s)[ >]", rendered)
    assert r"R&amp;D #1 at 100% &lt;b&gt; \input{x}" in rendered and "#1_a *b* [c](d)" in rendered
    assert rendered.count("<tr>") == len(AWKWARD) + 2


COMMANDS = [f"a \\{name} b" for name in (*SYMBOLS, *FUNCTIONS, *SPACES, *"#$%&_")]
COMMANDS += [f"\\{name}{{A}}{{B}}" for name in (*ACCENTS, *FONTS, *FRACTIONS)]
COMMANDS += [f"\\{name}(" for name in SIZES] + [r"\text{a_b^c`d<e>\{\}[]|*\#\$\%\&}"]


def spelled(tex):
    return [tex.show(read_maths(each)).strip() for each in COMMANDS]


def test_every_command_of_a_note_is_known_to_katex():
    assert katex.failures([*spelled(PortableLatex()), *spelled(NotebookLatex()), *spelled(Latex())[:-1]]) == []


def pandoc(source, *options):
    if not shutil.which("pandoc"):
        pytest.skip("needs pandoc")
    run = subprocess.run(["pandoc", *options], input=source, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_pandoc_reads_every_formula(markdown):
    source = markdown + "".join(f"\n${each}$\n" for each in spelled(PortableLatex()) + spelled(NotebookLatex()))
    count = len(katex.formulas(markdown)) + 2 * len(COMMANDS)
    assert pandoc(source, "--mathml").count("<math") == count


def test_text_stays_text_through_pandoc():
    notes = ["(a) x^2^ @li H~2~O a--b", r"a. \(x\) \\(y\\) \input", r"% \{#id\}"]
    source = Problem.parse("".join(f"note: {note}\n" for note in notes) + SCREENING).run().to_markdown()
    text = pandoc(source.partition("###")[0], "-f", "markdown+tex_math_double_backslash", "-t", "plain")
    assert text.strip().split("\n\n") == [note.replace("\\{", "{").replace("\\}", "}") for note in notes]


def test_a_percentage_keeps_its_value_where_its_sign_cannot_be_written():
    report = Problem.parse("note: {P(D)}, or $p = 12.5 \\%$\n" + SCREENING).run()
    assert report.to_markdown().startswith("1%, or $p = 0.125$") and "P(D) &= 0.01" in report.to_markdown()
    assert "％" not in report.to_markdown() and r"P(D) &= 1\%" in report._repr_markdown_()


def test_a_bar_outlives_the_conversion_of_the_html():
    page = Problem.parse("P(A) = 0.3\nP(B | Ā) = 0.5\nP(Ā) = ?").run().to_html()
    assert re.search(r"P\(\\(overline|bar)\{A\}", pandoc(page, "-f", "html", "-t", "latex"))


def test_the_latex_of_each_step_parses_in_katex(examples, hard):
    results = [result.to_dict() for report in (*examples, *hard.values()) for result in report]
    assert katex.failures([step["latex"] for result in results for step in result["steps"]]) == []


_MEASURE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const stack = all("mfrac")[0].children;
const outside = label => {
  const [inner, outer] = [label, label.ownerSVGElement].map(each => each.getBoundingClientRect());
  return inner.right > outer.right || inner.left < outer.left;
};
document.body.textContent = JSON.stringify({
  text: document.querySelector(".bayes").textContent,
  markup: all(".bayes b, .bayes script, merror").length,
  fetched: performance.getEntriesByType("resource").length,
  stacked: stack[0].getBoundingClientRect().bottom <= stack[1].getBoundingClientRect().top,
  overflows: document.documentElement.scrollWidth > innerWidth,
  figures: all("svg").length,
  clipped: all("svg text").filter(outside).map(label => label.textContent),
});
</script>"""


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_html_works_in_a_browser_with_no_network(hard, tmp_path):
    options = Options()
    page = writers.write(
        Document([block for report in hard.values() for block in report.blocks(options)], options), "html"
    )
    assert not re.search(r"<script|<link|src=|url\(|@import", page)
    (tmp_path / "page.html").write_text(page + _MEASURE, encoding="utf-8")
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
    command = [BROWSER, "--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}", *offline]
    command += ["--window-size=1000,800", "--dump-dom", (tmp_path / "page.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    text = seen.pop("text").replace("\xa0", " ")
    assert [name for name in AWKWARD if name not in text] == []
    assert seen.pop("figures") >= 8
    assert seen == {"markup": 0, "fetched": 0, "stacked": True, "overflows": False, "clipped": []}
