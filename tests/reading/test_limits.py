"""Input past a limit is refused quickly, under a cap on memory and time."""

import re
import subprocess
import sys

import pytest

from bayes_sym import InputError, Problem
from bayes_sym.terms import limits

resource = pytest.importorskip("resource", reason="the cap on memory needs a POSIX system")

NAMES = [f"e{position}" for position in range(300)]
DIE = "X in {1..6}; uniform: X; trials: X\n"
MANY = "N in {1..99999}; uniform: N\n"
TOO_MUCH = {
    "file": "# " + "x" * 21_000_000,
    "brackets": "P(A) = " + "(" * 5000 + "1" + ")" * 5000,
    "negations": "P(" + "not " * 5000 + "A) = 1",
    "primes": "P(A" + "'" * 5000 + ") = 1",
    "signs": "P(A) = " + "-" * 5000 + "1",
    "quotients": "P(A) = p" + "/p" * 5000,
    "differences": "P(A" + " - B" * 5000 + ") = 1",
    "exponent": "P(A) = 1e-999999999",
    "digits": "P(A) = 0." + "1" * 200_000,
    "power": "P(A) = (1/3)^(10^9)",
    "tower": "P(A) = ((p^100)^100)^100",
    "product": "P(A) = " + " * ".join(["9^99999"] * 50),
    "binomial": "P(A) = C(10^9, 10^8)",
    "factorial": "P(A) = 1/(10^9)!",
    "arrangements": "P(A) = 1/A_{10^9}^{10^8}",
    "recurring": "P(A) = 0." + "1" * 200_000 + "3\u0307",
    "range": "X in {1..10^12}",
    "sums": "X in {1..999}\nY in {1..999}\nsum(X, sum(Y, P(X, Y))) = 1",
    "values": "X in {1..999}\nY in {1..999}\nP(X, Y) = ?",
    "definitions": "let A0 = B or C\n" + "\n".join(f"let A{n + 1} = A{n} or not A{n}" for n in range(38)),
    "exclusive": "exclusive: " + ", ".join(NAMES),
    "draws": "Ball in {w, b}\ntrials: Ball\nP(w) = 1/2\nP(999999999999 w, 1 b) = ?",
    "trials": "X ~ Binomial(10^9, 1/2)",
    "long chance": "X ~ Binomial(1000, 1/3^900)",
    "uniform": "X ~ uniform {1..10^9}",
    "uniform up to": MANY + "X ~ uniform {1..N}",
    "dots": "X in {2, 4, …, 1000000000000}",
    "rows": "X in {1..9999}; Y in {1..9999}\nP(X = a | Y = b) = 1/9999 for a in X, b in Y",
    "tower of variables": "X in {1..999}\nE(X^X^X) = 1",
    "power of a variable": DIE + "E(((X^999)^999)^999) = ?",
    "maxima": DIE + "E(" + "max(X, " * 3000 + "1" + ")" * 3001 + " = ?",
    "choices": DIE + "E(" + "1 if X = 1 else " * 3000 + "0) = ?",
    "means": DIE + "E(" * 3000 + "X" + ")" * 3000 + " = ?",
    "squares": DIE + "let Y0 = X\n" + "\n".join(f"let Y{n + 1} = Y{n} * Y{n}" for n in range(38)),
    "sum of draws": DIE + "P(sum(X[1..10^9]) > 3) = ?",
    "draws up to": MANY + "trials: heads; P(heads) = 1/2\nP(count(heads[1..N]) = 2) = ?",
    "balls": "urn: X from {1..10^9}",
    "varying urn": MANY + "urn: Ball from N white, 7 black",
    "step": "chain: rain; P(rain[n+1] | rain[n]) = 0.7\nP(rain[999999999]) = ?",
    "whole letter": "P(A) = (1/2)^(n + 10^9)\nP(not A) = ?",
    "variants": "\n".join(f"vary: a{n} in {{1..99999}}" for n in range(100)),
    "formula": "note: $" + "\\frac{" * 5000 + "1" + "}{2}" * 5000 + "$",
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def test_quick_refusals(tmp_path):
    """One process has them all, so the cap is on their sum."""
    for kind, text in TOO_MUCH.items():
        (tmp_path / f"{kind}.bayes").write_text(text + "\nprove: 1 = 1\n", encoding="utf-8")
    command = [sys.executable, "-m", "bayes_sym", "solve", str(tmp_path)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=capped, check=False)
    assert run.returncode == 2, run.stderr[-500:]
    messages = dict(message[1:].split(".bayes:", 1) for message in run.stderr.split(str(tmp_path))[1:])
    # Running out of memory or stack also says "too large", but only the limit's own check is quick.
    refused = {kind for kind, words in messages.items() if re.search("too |limit", words) and "split it" not in words}
    assert refused == set(TOO_MUCH)


@pytest.mark.parametrize(
    "text",
    [
        "X in {1..20000}\nP(X = k) = c/k! for k in X",
        "; ".join(f"{name} in {{1..99}}" for name in "UVWXYZ") + "\nlet T = U*V*W*X*Y*Z; P(T) = ?",
    ],
    ids=["factorials", "products"],
)
def test_a_line_that_takes_too_long(text, monkeypatch):
    monkeypatch.setattr(limits, "LINE_SECONDS", 0.1)
    with pytest.raises(InputError, match=r":2:\d+: this line takes too long"):
        Problem.parse(text)
