import shutil

import pytest
from printing.test_latex import compiled
from printing.test_web import pandoc
from problems import SCREENING

from bayes_sym import InputError, weave

BLOCK = f"```bayes\n{SCREENING}```\n"
ANSWER = rb"\frac{1}{12}"


@pytest.fixture
def woven(tmp_path):
    def content(text, name="notes.md", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return weave(tmp_path / name, **options).content

    return content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_all_else_is_copied_byte_for_byte(woven, encoding, newline):
    before, after = "# 第三周：条件概率与贝叶斯公式  \n\n\t先看一个例子。\n\n", "\n*课后*请同学们完成下面的练习 $x$ \\"
    data = (before + BLOCK + after).replace("\n", newline).encode(encoding)
    text = (content := woven(data, lang="zh")).decode(encoding)
    assert content[:8] == data[:8] and content[-8:] == data[-8:]
    assert text.startswith(before.replace("\n", newline)) and text.endswith(after.replace("\n", newline))
    assert ANSWER.decode() in text and "```" not in text and text.count("\n") == text.count(newline)


@pytest.mark.parametrize("fence", ["```bayes", "``` bayes", "~~~bayes", "```{bayes}", "````{.bayes #one}", "```Bayes"])
def test_a_fence_in_any_spelling(woven, fence):
    content = woven(f"Above\n{fence}\n{SCREENING}{fence[0] * 4}\nBelow")
    assert ANSWER in content and content.startswith(b"Above\n\n**Given**") and content.endswith(b"\n\nBelow")


@pytest.mark.parametrize(
    "text",
    [
        f"````markdown\n{BLOCK}````\n",
        f"~~~\n{BLOCK}~~~\n",
        f"<!--\n{BLOCK}-->\n",
        "Code:\n\n" + "".join(f"    {line}\n" for line in BLOCK.splitlines()),
        BLOCK.replace("bayes", "bayesian"),
        "```bayes``` is a fence.\n",
    ],
)
def test_what_only_shows_a_block_is_left_alone(woven, text):
    assert woven(text) == text.encode()


@pytest.mark.parametrize(("start", "margin", "tag"), [("1.  First\n\n", "    ", "li"), ("", "> ", "blockquote")])
def test_the_working_stays_in_its_list_or_quotation(woven, start, margin, tag):
    content = woven(start + "".join(margin + line + "\n" for line in BLOCK.splitlines()))
    html = pandoc(content.decode(), "--mathml")
    assert html.rindex("<mfrac") < html.rindex(f"</{tag}>") and "$" not in html


def test_quarto_keeps_percentages_and_gets_its_figures(woven, tmp_path):
    content = woven(BLOCK.replace("?\n", "?\nfigure: tree\n") * 2, "notes.qmd", output=tmp_path / "out.qmd")
    assert (tmp_path / "out.qmd").read_bytes() == content and rb"1\%" in content
    assert b"(out-figure-2.svg)" in content and (tmp_path / "out-figure-2.svg").exists()


def test_a_block_may_only_state_facts_and_reads_files_beside_the_notes(woven, tmp_path):
    (tmp_path / "days.csv").write_text("W\\D,ran,rested\nrain,4,16\nsun,57,23\n")
    content = woven("```bayes\nP(A) = 0.3\n```\n\n```bayes\ntable: days.csv\nP(rain | ran) = ?\n```")
    assert b"0.3" in content and rb"\frac{4}{61}" in content


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_latex_with_the_packages_that_it_was_told_of(tmp_path):
    shown = "% \\begin{bayes}\n\\begin{verbatim}\n\\begin{bayes}\n\\end{verbatim}\n\\verb|\\begin{bayes}| 5\\% "
    body = (
        f"\\begin{{document}}\n{shown}\\begin{{bayes}}\n{SCREENING}figure: tree\n\\end{{bayes}}After\\end{{document}}"
    )
    (tmp_path / "notes.tex").write_text("\\documentclass{article}\\usepackage{amsmath}" + body)
    content, _, (warning,) = weave(tmp_path / "notes.tex")
    packages = str(warning).rpartition(" ")[2]
    assert shown.encode() in content and "amsmath" not in packages
    text = compiled(content.decode().replace("\\begin{document}", packages + "\\begin{document}"), tmp_path)
    assert "0.0833" in text and "After" in text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.md", "One\n\n```bayes\nP(A) = 1\nP(A\n```\n", "notes.md:5:2"),
        ("notes.md", "One\n```bayes\nP(A) = 1\n", "notes.md:2:1: this block is never closed"),
        ("notes.tex", "One\n\\begin{bayes}\nP(A\n\\end{bayes}", "notes.tex:3:2"),
        ("notes.tex", "\\begin{bayes}\nP(A) = 1\n\\begin{bayes}\\end{bayes}", "notes.tex:1:1: this block is never"),
        ("notes.docx", "", "only Markdown"),
    ],
)
def test_an_error_has_the_file_s_own_line_and_nothing_is_written(woven, tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        woven(text, name, output=tmp_path / f"out-{name}")
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("output", ["notes.md", "notes.pdf"])
def test_the_output_is_another_file_of_the_same_kind(woven, tmp_path, output):
    with pytest.raises(InputError):
        woven(BLOCK, output=tmp_path / output)
    assert (tmp_path / "notes.md").read_text() == BLOCK and not (tmp_path / "notes.pdf").exists()


def test_the_command(command, tmp_path):
    run = command("weave", "notes.md", "--lang", "zh", "--digits", "5", notes_md=f"Above\n\n{BLOCK}")
    assert run.status == 0 and run.out.startswith("Above\n") and "0.083333" in run.out and "贝叶斯公式" in run.out
    assert command("weave", "notes.md", "-o", "out.md") == (0, "", "") and ANSWER in (tmp_path / "out.md").read_bytes()
    assert command("weave", "false.md", false_md="```bayes\nprove: P(A) > 0\n```").status == 1
    assert "no bayes block" in command("weave", "none.md", none_md="Words").err
