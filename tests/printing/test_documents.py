"""PDF, Word and slides: every example and awkward name is set, read back, and kept within its page."""

import io
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import docx
import pytest
from printing.test_latex import compiled, pdf_text
from printing.test_web import COMMANDS, pandoc
from problems import AWKWARD, CHINESE, SCREENING

from bayes_sym import InputError, Problem
from bayes_sym.printing import writers
from bayes_sym.printing.pages.model import Document, NewPage
from bayes_sym.printing.pages.options import Options

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
NAMES = [*AWKWARD, *CHINESE, "admitted overnight"]
WORDS = {"en": "total probability", "zh": "全概率公式"}
MARKUP = [
    '#panic("x") $ a $ *b* _c_ `d` <e> @f ~g',
    "= h // i /* j */ -- k ... [l] m]",
    "1. n",
    "- o",
    "/ p: q",
    "</w:t> & \\(r\\) \\",
]


@pytest.fixture(scope="module", params=["en", "zh"])
def everything(request, examples, hard):
    options = Options(request.param)
    pages = (
        (NewPage(), *report.blocks(options))
        for report in (*examples, *(hard[name] for name in hard if name != "twelve"))
    )
    return Document([block for page in pages for block in page][1:], options)


def packed(text):
    return re.sub("[\\s\u200b]", "", text)


def assert_has_every_name(text, lang):
    # An italic letter is a character of its own.
    text = packed(text).replace("𝛼", "α")
    assert [name for name in (*NAMES, WORDS[lang], "0.0656") if packed(name) not in text] == []


def assert_keeps_its_margins(path, margin):
    """In points. A word may hang a little, as a Chinese stop does."""
    boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, encoding="utf-8").stdout
    width, height = map(float, re.search(r'<page width="([\d.]+)" height="([\d.]+)"', boxes).groups())
    words = re.findall(r'xMin="([-\d.]+)" yMin="[-\d.]+" xMax="([\d.]+)" yMax="([\d.]+)">([^<]*)', boxes)
    assert len(words) > 100
    limits = margin - 12, width - margin + 12, height
    assert [w for x, end, y, w in words if float(x) < limits[0] or float(end) > limits[1] or float(y) > limits[2]] == []


def test_a_pdf_needs_no_other_program(everything, tmp_path, monkeypatch):
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        (tmp_path / "page.pdf").write_bytes(writers.encoded(everything, "pdf"))
    assert_has_every_name(pdf_text(tmp_path / "page.pdf"), everything.options.lang)
    assert_keeps_its_margins(tmp_path / "page.pdf", 71)


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice Writer and Math")
def test_word_opens_in_libreoffice(everything, tmp_path):
    (tmp_path / "page.docx").write_bytes(writers.encoded(everything, "docx"))
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*command, "--convert-to", "pdf", "page.docx"], cwd=tmp_path, capture_output=True, check=True)
    text = pdf_text(tmp_path / "page.pdf")
    assert "¿" not in text, "LibreOffice could not read a formula"
    assert_has_every_name(text, everything.options.lang)
    assert_keeps_its_margins(tmp_path / "page.pdf", 62)


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs TeX with XeLaTeX, ctex and beamer")
def test_no_frame_is_too_full(everything, tmp_path):
    """A handout has each frame once, with all that it uncovers."""
    source = writers.write(everything, "slides").replace("aspectratio=169", "aspectratio=169,handout")
    assert_has_every_name(compiled(source, tmp_path), everything.options.lang)
    assert source.count(",shrink]") < source.count(r"\begin{frame}") / 10


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX with beamer")
def test_slides_uncover_a_step_at_a_time(tmp_path):
    report = Problem.parse("P(A) = 0.3\nP(B | A) = 0.7\nP(B | not A) = 0.2\nP(B) = ?").run()
    _given, *slides, _end = compiled(report.render("slides"), tmp_path).split("\f")
    shown = [slide.count("=") for slide in slides]
    assert len(slides) > 1 and shown == sorted(set(shown)) and "0.35" in slides[-1] and "0.35" not in slides[0]


def test_slides_are_not_written_under_the_name_of_a_pdf(tmp_path):
    with pytest.raises(InputError, match=r"\.tex"):
        Problem.parse(SCREENING).run().save(tmp_path / "talk.pdf", "slides")


def noted(notes, more=SCREENING):
    return Problem.parse("".join(f"note: {note}\n" for note in notes) + more).run()


def test_text_stays_text(tmp_path):
    name = '"a"" #panic() \\ ]"'
    report = noted([note.replace("$", "\\$") for note in MARKUP], f"P({name}) = 0.5\nP(not {name}) = ?")
    report.save(tmp_path / "page.pdf")
    report.save(tmp_path / "page.docx")
    assert packed("".join(MARKUP)) in packed(pdf_text(tmp_path / "page.pdf"))
    assert packed('a" #panic() \\ ]') in packed(pdf_text(tmp_path / "page.pdf"))
    assert [each.text for each in docx.Document(tmp_path / "page.docx").paragraphs[: len(MARKUP)]] == MARKUP


def test_every_command_of_a_note_is_set(tmp_path):
    rare = [r"\left.\frac{a}{b}\right|_0^1", "{}_5 P_2", "f''(x)", "(0, 1]", r"\frac{a, b}{c; d}", "x^{-1}", ".5", "-"]
    report = noted([f"${each}$" for each in (*COMMANDS, *rare)])
    report.save(tmp_path / "page.pdf")
    assert "≠" in pdf_text(tmp_path / "page.pdf")
    report.save(tmp_path / "page.docx")
    latex = pandoc("", str(tmp_path / "page.docx"), "-t", "latex")
    assert latex.count(r"\(") >= len(COMMANDS) and r"\neq" in latex and r"\overline{A}" in latex


def test_word_has_equations_figures_and_the_fonts_of_its_language(hard):
    with zipfile.ZipFile(io.BytesIO(writers.encoded(hard["chinese"].document(Options("zh")), "docx"))) as file:
        body, styles = ElementTree.fromstring(file.read("word/document.xml")), file.read("word/styles.xml").decode()
        assert sum(name.endswith(".png") for name in file.namelist()) == 2
    assert len(body.findall(".//{*}oMath//{*}f")) > 10
    assert 'w:eastAsia="宋体"' in styles and 'w:eastAsia="黑体"' in styles


def test_the_typst_file_is_the_source_of_the_pdf(tmp_path):
    import typst

    Problem.parse(SCREENING + "figure: tree").run().save(tmp_path / "page.typ")
    pdf, warnings = typst.compile_with_warnings(tmp_path / "page.typ")
    assert pdf.startswith(b"%PDF") and [warning.message for warning in warnings] == []


def test_a_pdf_keeps_other_scripts(tmp_path):
    Problem.parse("note: ★ 20℃\nP(дождь) = 1/3\nP(颱風) = 1/2\nP(not дождь) = ?").run().save(tmp_path / "page.pdf")
    text = pdf_text(tmp_path / "page.pdf")
    assert "★" in text and "дождь" in text and "颱風" in text


@pytest.mark.parametrize("name", ["page.pdf", "page.docx"])
def test_a_missing_glyph_is_an_error_that_says_what_to_install(tmp_path, name):
    unassigned = '"\U00050000"'
    with pytest.raises(InputError, match=r"(?s)no font .* has the character U\+50000.*apt install fonts-noto"):
        Problem.parse(f"P({unassigned}) = 1/3\nP(not {unassigned}) = ?\nfigure: tree").run().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_long_line_goes_on_at_its_next_sign_and_not_inside_a_sum():
    facts = "P(ill) = 1%; P(positive | ill) = 90%; P(positive | not ill) = 10%\n"
    slides = Problem.parse(facts + "P(positive) = ?").run().render("slides")
    assert any("= 0.009 + 0.099 = 0.108" in line for line in slides.splitlines())
