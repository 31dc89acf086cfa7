import os
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient
from printing import katex
from problems import SCREENING, WEATHER

ROOT = Path(__file__).parents[2]
# What each notebook must arrive at.
RESULTS = {
    "1-from-the-definition-to-bayes": r"\frac{4}{61}",
    "2-the-office-rota": r"\frac{1}{7}",
    "3-the-buckets": r"\frac{343}{370}",
    "4-prove-refute-check": "0.092",
    "5-from-a-data-frame": r"\frac{2}{3}",
    "6-means-and-variances": r"\frac{2}{5}",
    "7-step-n": r"\frac{40}{211}",
}
FIRST, *OTHERS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.mark.parametrize(
    "path", [FIRST, *(pytest.param(path, marks=pytest.mark.long) for path in OTHERS)], ids=lambda path: path.stem
)
def test_a_notebook_runs_and_displays_mathematics(path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "\n".join(data.get("text/markdown", "") for data in outputs)
    assert RESULTS[path.stem] in shown
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert katex.failures(katex.formulas(shown + "\n" + prose)) == []


@pytest.fixture
def shell(tmp_path):
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))
    shell.run_line_magic("load_ext", "bayes_sym")
    yield shell
    InteractiveShell.clear_instance()


def test_a_cell_leaves_its_problem_in_python(shell):
    report = shell.run_cell_magic("bayes", "", WEATHER)
    assert str(report[0].value) == "4/61"
    assert str(shell.user_ns["problem"].solve("P(sun | run)").value) == "30/61"


def test_a_cell_takes_a_name_and_options(shell):
    shown = shell.run_cell_magic("bayes", "weather --lang zh --digits 5", WEATHER + "figure: tree")._repr_markdown_()
    assert "0.065574" in shown and "贝叶斯公式" in shown and "](data:image/svg+xml;base64," in shown
    assert "weather" in shell.user_ns


def test_a_bad_cell_is_a_message_not_a_traceback(shell):
    with pytest.raises(UsageError, match="<cell>:2:2: this bracket is never closed"):
        shell.run_cell_magic("bayes", "", "P(A) = 1\nP(A")


@pytest.mark.long
def test_a_notebook_keeps_its_signs_and_figures_through_tex(monkeypatch):
    if not all(map(shutil.which, ("pandoc", "xelatex", "pdftotext"))):
        pytest.skip("needs pandoc, XeLaTeX and poppler")
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    cells = ["%load_ext bayes_sym", "%%bayes\nnote: age ≥ 65\n" + SCREENING + "figure: tree"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    pdf, _ = pytest.importorskip("nbconvert").PDFExporter(exclude_input=True).from_notebook_node(notebook)
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    assert all(words in "".join(text.split()) for words in ("=1%", "age≥65", "pathprobability", "0.891"))
