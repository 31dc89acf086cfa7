"""Markdown as GitHub and KaTeX read it, and HTML in a browser."""

import html
import json
import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt
from teaching import katex
from teaching.problems import AWKWARD

from bayes_sym import writers
from bayes_sym.document.model import Document, Options
from bayes_sym.language.maths import read_maths
from bayes_sym.language.symbols import ACCENTS, FONTS, FRACTIONS, FUNCTIONS, SPACES, SYMBOLS
from bayes_sym.writers.formulas import Tex
from bayes_sym.writers.markdown import portable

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
        assert re.sub(r"\s*\n\s*", "\n", formula) in rendered


def test_no_inline_formula_touches_a_letter_or_a_wide_stop(markdown):
    text = katex.without_code(markdown)
    for found in katex.FORMULA.finditer(text):
        assert text[found.start() - 1] in " \n" and text[found.end()] in " \n.,;:?!)"


def test_text_stays_text_in_markdown(hard):
    rendered = GITHUB.render(hard["awkward"].to_markdown() + "\n" + hard["notes"].to_markdown())
    assert not re.search(r"<(b|em|a|s)[ >]", rendered)
    assert r"R&amp;D #1 at 100% &lt;b&gt; \input{x}" in rendered and "#1_a *b* [c](d)" in rendered
    assert rendered.count("<tr>") == len(AWKWARD) + 2


def test_every_command_of_a_note_is_known_to_katex():
    commands = [f"a \\{name} b" for name in (*SYMBOLS, *FUNCTIONS, *SPACES)]
    commands += [f"\\{name}{{A}}{{B}}" for name in (*ACCENTS, *FONTS, *FRACTIONS)]
    assert katex.failures([*map(portable, commands), *(Tex().show(read_maths(each)) for each in commands)]) == []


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
