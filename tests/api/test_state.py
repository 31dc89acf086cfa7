"""No problem leaves anything behind that another could see, and a result can go to another process."""

import gc
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bayes_sym import Problem, examples

HERE = Path(__file__).parent
CASES = [
    case["text"]
    for name in ("basics", "claims", "problems")
    for case in tomllib.loads((HERE.parent / "acceptance" / f"{name}.toml").read_text(encoding="utf-8"))["case"]
    if "expect" in case and all(each["status"] != "bounded" for each in case["expect"])  # hints come as time allows
][::3]
TEST = "P(D) = 0.1; P(T | D) = 0.9; P(T | not D) = 0.2; "
CHAIN = "graph: " + ", ".join(f"X{i} -> X{i + 1}" for i in range(40)) + "; P(X0) = 1/3; "
CHAIN += "".join(f"P(X{i + 1} | X{i}) = 0.9; P(X{i + 1} | not X{i}) = 0.2; " for i in range(40))
KINDS = [
    (TEST + "P(D | T) = ?", "solved"),
    (TEST + "graph: D -> T; P(D | T) = ?", "solved"),
    (TEST + "note: It is {P(T)}.; P(D | T) = ?; figure: tree", "solved"),
    ("independent: A, B; P(A) = P(B); P(A or B) = 0.5; P(A) = ?", "solved"),
    ("P(A) = p; P(B | A) = q; P(B | not A) = 1/2; P(A | B) = ?", "solved"),
    ("trials: S | H; P(H) = 0.2; P(S | H) = 0.9; P(S | not H) = 0.3; update: H after S, S, not S", "solved"),
    ("trials: S | H; P(H) = 0.2; P(S | H) = 0.9; P(S | not H) = 0.3; update: H after " + "S, " * 30 + "S", "solved"),
    ("Die in {1..6}; uniform: Die; P(Die | Die > 2) = ?", "solved"),
    (CHAIN + "P(X3 | X40) = ?", "solved"),
    (CHAIN + "P(X11) = ? by total-probability", "solved"),
    (CHAIN + "prove: P(X40) > 0.9", "refuted"),
    (CHAIN + "prove: independent(X1, X3 | X2)", "proved"),
    (CHAIN + "P(X40) = 0.5; P(X39) = ?", "inconsistent"),
    ("P(T | D) = 0.9; P(T | not D) = 0.1; P(D | T) = ?", "bounded"),
    ("P(A | B) > P(A); prove: P(B | A) > P(B)", "proved"),
    ("derive: bayes", "proved"),
    ("prove: P(A | B) = P(B | A)", "refuted"),
    (TEST + "check: P(T) = P(T and D) + P(T and not D) ≈ 0.3", "correct"),
    (TEST + "check: P(D | T) = P(T | D)", "wrong"),
    ("P(B) = 0; check: P(A) = P(A | B) P(B)", "wrong"),
    ("P(A) = 0; P(B) = 1/2; P(B | A) = ?", "undefined"),
    ("P(A) = 0.6; P(B) = 0.7; exclusive: A, B; P(A) = ?", "inconsistent"),
]
TEXTS = [text.replace("; ", "\n") for text, _ in KINDS]


def run(text):
    return Problem.parse(text).run(timeout=60)


def page(text):
    return run(text).to_text()


def pages(printable):
    return [printable.to_text(), printable.to_text(detail="axioms"), printable.to_latex(lang="zh"), printable.to_html()]


def test_the_order_of_another_file_s_names_does_not_matter():
    firsts, seconds = ([f"{letter}{at}" for at in range(20)] for letter in "ab")
    names = ", ".join(firsts + seconds)
    either = " or ".join(f"({a} and {b})" for a, b in zip(firsts, seconds, strict=True))
    text = f"prove: P({either}) >= P(a0 and b0)"
    alone = page(text)
    assert run(f"prove: P({names}) >= 0")[0].status == "proved"
    assert page(text) == alone and "Proved" in alone


@pytest.mark.long
def test_pages_are_the_same_in_any_order_and_with_any_hash_seed():
    code = "import pickle, sys; from bayes_sym import Problem; texts = pickle.load(sys.stdin.buffer); "
    code += "pickle.dump({text: Problem.parse(text).run(timeout=60).to_text() for text in texts}, sys.stdout.buffer)"
    here = {text: page(text) for text in CASES}
    texts = pickle.dumps(random.Random(1).sample(CASES, len(CASES)))
    environment = {**os.environ, "PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    there = subprocess.run([sys.executable, "-c", code], input=texts, env=environment, capture_output=True, check=True)
    assert pickle.loads(there.stdout) == here


@pytest.mark.parametrize("text", [*TEXTS, *CASES[::4]], ids=lambda text: text[-30:])
def test_a_second_run_prints_the_same(text):
    problem = Problem.parse(text)
    first = problem.run(timeout=60)
    assert problem.run(timeout=60).to_text() == first.to_text() == first.to_text()


def test_a_solve_does_not_depend_on_those_before_it():
    facts = ["P(A) = 0.5", "P(B | A) = 0.3", "P(B | not A) = 0.6", "P(C | A or B) = 0.2", "P(C | not A, not B) = 0.5"]
    asked = ["P(B or A)", "P(C)", "P(count(C, B, A) = 0)", "P(A | B)", "P(not B and not A | C)", "P(B)"]
    shared = Problem(*facts)
    for quantity in (*asked, *reversed(asked)):
        assert pages(shared.solve(quantity)) == pages(Problem(*facts).solve(quantity))


def test_memory_is_given_back():
    def held_after(numbers):
        for number in numbers:
            page(examples.source("weather").replace("run", f"run{number}").replace("Weather", f"W{number}"))
            page(f"graph: A{number} -> B\nP(A{number}) = 0.5\nP(B | A{number}) = 1\nP(B | not A{number}) = 0\nP(B) = ?")
        gc.collect()
        gc.collect()  # for what weak references let go of in the first round
        return len(gc.get_objects()), sys.getallocatedblocks()

    before, after = held_after(range(10)), held_after(range(10, 50))
    assert after[0] - before[0] < 40 and after[1] - before[1] < 40 * 40  # under one object for each problem


@pytest.mark.parametrize(("text", "status"), KINDS, ids=lambda text: text[-30:])
def test_a_copy_prints_the_same(text, status):
    report = run(text.replace("; ", "\n"))
    copy, single = pickle.loads(pickle.dumps(report)), pickle.loads(pickle.dumps(report[0]))
    assert single.status == status
    assert pages(copy) == pages(report) and copy.to_json() == report.to_json()
    for again in (single, pickle.loads(pickle.dumps(single)), pickle.loads(pickle.dumps(report[0]))):
        assert pages(again) == pages(report[0]) and again.to_dict() == report[0].to_dict()
        for name in ("value", "values", "posteriors", "table", "low", "high", "assumes", "counterexample", "mistake"):
            assert getattr(again, name) == getattr(report[0], name)


def test_a_copy_of_what_ran_out_of_time():
    (result,) = Problem.parse(TEXTS[0]).run(timeout=-1)
    assert result.status == "unknown" and pages(pickle.loads(pickle.dumps(result))) == pages(result)


@pytest.mark.parametrize("name", examples.names())
def test_a_copy_of_an_example(name):
    report = run(examples.source(name))
    assert pickle.loads(pickle.dumps(report)).to_html() == report.to_html()


def test_a_copy_of_a_long_derivation():
    result = Problem.parse(CHAIN.replace("; ", "\n")).solve("P(X40)", by="total-probability", timeout=60)
    assert result.by == "proof" and str(pickle.loads(pickle.dumps(result))) == str(result)


def test_other_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        reports = pool.map(Problem.run, map(Problem.parse, TEXTS[:8]))
    assert list(map(pages, reports)) == [pages(run(text)) for text in TEXTS[:8]]


def test_threads():
    texts = [text for text, (_, status) in zip(TEXTS, KINDS, strict=True) if status != "bounded"]
    shared, interval = Problem.parse(TEXTS[2]), sys.getswitchinterval()
    report = shared.run()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(page, texts))
            same = set(pool.map(lambda _: (str(shared.run(timeout=60)), *pages(report)), range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert found == list(map(page, texts)) and same == {(str(report), *pages(report))}
