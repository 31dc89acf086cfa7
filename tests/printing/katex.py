"""Finds the formulas in Markdown, and has KaTeX parse them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

KATEX = Path("/usr/share/javascript/katex/katex.js")
_CHECK = """
const katex = require(process.argv[1]);
const failures = JSON.parse(require("fs").readFileSync(0, "utf8")).flatMap(formula => {
  try { katex.renderToString(formula, {displayMode: true, strict: "error"}); return []; }
  catch (error) { return [error.message]; }
});
console.log(JSON.stringify(failures));
"""
FORMULA = re.compile(r"^\$\$\n(.*?)\n\$\$$|(?<!\\)\$([^$\n]+)\$", re.DOTALL | re.MULTILINE)


def without_code(markdown):
    return re.sub(r"^(```+).*?^\1$", "", markdown, flags=re.DOTALL | re.MULTILINE)


def formulas(markdown):
    return [display or inline for display, inline in FORMULA.findall(without_code(markdown))]


def failures(sources):
    if not (shutil.which("node") and KATEX.exists()):
        pytest.skip("needs Node.js and KaTeX (Debian: nodejs libjs-katex)")
    run = subprocess.run(
        ["node", "-e", _CHECK, KATEX], input=json.dumps(sources), capture_output=True, encoding="utf-8", check=True
    )
    return json.loads(run.stdout)
