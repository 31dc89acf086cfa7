"""Compiles real pages, and reads them back."""

import re
import shutil
import subprocess

import pytest
from problems import AWKWARD, CHINESE

from bayes_sym import Problem, derive
from bayes_sym.printing import writers
from bayes_sym.printing.pages.model import Document
from bayes_sym.printing.pages.options import Options

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("pdflatex", "xelatex", "pdftotext", "kpsewhich")))
    or subprocess.run(["kpsewhich", "ctex.sty", "tikz.sty", "beamer.cls"], capture_output=True).returncode,
    reason="needs TeX with XeLaTeX, ctex, TikZ and beamer, and poppler's pdftotext",
)


def together(reports, **options):
    chosen = Options(**options)
    return writers.write(Document([block for report in reports for block in report.blocks(chosen)], chosen), "latex")


def pdf_text(path):
    return subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, encoding="utf-8", check=True).stdout


def compiled(source, folder, engine=None):
    """The text of the PDF, once TeX has found no missing glyph and no line past the margin."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    engine = engine or ("xelatex" if "program = xelatex" in source else "pdflatex")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    log = (folder / "page.log").read_text(encoding="utf-8", errors="replace")
    assert not re.findall(r"Missing character.*|Overfull \\.box.*", log)
    return pdf_text(folder / "page.pdf")


@pytest.mark.parametrize(("lang", "words"), [("en", "total probability"), ("zh", "全概率公式")])
def test_every_example_and_theorem_fits_its_page(examples, tmp_path, lang, words):
    text = compiled(together(examples, lang=lang), tmp_path)
    assert words in text and "0.0656" in text


@pytest.mark.long
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_hard_problems_fit_and_keep_their_names(hard, tmp_path, lang):
    text = compiled(together(hard.values(), lang=lang), tmp_path)
    for name in [*AWKWARD, *CHINESE, "hypothesis_12", "admitted overnight"]:
        assert name.replace(" ", "") in text.replace(" ", "")


def test_awkward_names_survive_pdflatex(hard, tmp_path):
    text = compiled(hard["awkward"].to_latex(), tmp_path, "pdflatex")
    assert [name for name in AWKWARD if name.replace(" ", "") not in text.replace(" ", "")] == []


def test_the_axioms_fit(tmp_path):
    assert "additivity" in compiled(derive("bayes").to_latex(detail="axioms"), tmp_path)


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("article", "", ""),
        ("beamer", r"\begin{frame}[allowframebreaks]", r"\end{frame}"),
        ("exam", r"\begin{questions}\question", r"\end{questions}"),
    ],
)
def test_a_fragment_needs_only_the_packages_that_it_lists(hard, tmp_path, kind, before, after):
    if subprocess.run(["kpsewhich", f"{kind}.cls"], capture_output=True).returncode:
        pytest.skip(f"needs the class {kind}")
    comment, _, body = together([hard["figures"], hard["twelve"]], fragment=True).partition("\n")
    assert comment.startswith("%") and not re.search(r"\\(newcommand|def|definecolor|documentclass)\b", body)
    packages = re.search(r"\\usepackage\{.*?\}", comment)[0]
    source = f"\\documentclass{{{kind}}}{packages}\\begin{{document}}{before}\n{body}\n{after}\\end{{document}}"
    assert "0.0833" in compiled(source, tmp_path)


def test_latex_keeps_other_scripts(tmp_path):
    report = Problem.parse("note: ★ 20℃\nP(дождь) = 1/3\nP(颱風) = 1/2\nP(not дождь) = ?").run()
    text = compiled(report.to_latex(), tmp_path)
    assert "★" in text and "дождь" in text and "颱風" in text
