"""Runs tests on a mutant of one file.

Each run is a fork that imports the package afresh. So mutants of constants and of decorated functions take effect,
and no result that an interned term has kept from the true code can hide one.
"""

import gc
import os
import resource
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import NamedTuple

import sympy

MEMORY = 3 * 2**30
Test = tuple[str, str]  # a module and a function


class Run(NamedTuple):
    verdict: str  # survived, killed or timed out
    seconds: float
    failed: Test | None


_compiled: dict[str, CodeType] = {}


def prepare(files: Iterable[Path]) -> None:
    """For every fork at once: compile these files, and load what they import, but not the package."""
    _compiled.update({str(file): compile(file.read_bytes(), file, "exec") for file in files})
    for name in ("numpy", "pytest", "unittest.mock"):
        import_module(name)
    x = sympy.Symbol("x")
    sympy.minimal_polynomial(sympy.cancel(1 + sympy.sqrt(2)))
    sympy.lambdify(x, sympy.simplify(sympy.integrate(x, x)), "math")
    if "bayes_sym" in sys.modules:
        raise RuntimeError("the package is loaded already, so no mutant would be")
    gc.freeze()


def _tests(first: Sequence[Test], modules: Sequence[str]) -> Iterator[Test]:
    yield from first
    for module in modules:
        tests = [(module, name) for name in vars(import_module(module)) if name.startswith("test_")]
        yield from (test for test in tests if test not in first)


def _passes(path: Path, source: str, tests: Iterable[Test], report: int) -> bool:
    _compiled[str(path)], from_disk = compile(source, path, "exec"), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: _compiled.get(loader.path) or from_disk(loader, name)
    try:
        for module, name in tests:
            os.write(report, f"{module} {name}\n".encode())
            with import_module("bayes_sym.kernel.workspace").Workspace():
                getattr(import_module(module), name)()
    except BaseException:
        return False
    return True


def run(path: Path, source: str, seconds: float, first: Sequence[Test], modules: Sequence[str]) -> Run:
    """`first` are the tests to try before those of the modules."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.alarm(round(20 * seconds))  # a mutant may also wait for ever
        sys.stderr = None
        os._exit(0 if _passes(path, source, _tests(first, modules), writer) else 1)
    os.close(writer)
    with open(reader) as report:
        started = [tuple(line.split()) for line in report]
    _, status, usage = os.wait4(child, 0)
    endings = {0: "survived", -signal.SIGPROF: "timed out", -signal.SIGALRM: "timed out"}
    verdict = endings.get(os.waitstatus_to_exitcode(status), "killed")
    return Run(verdict, usage.ru_utime + usage.ru_stime, started[-1] if started and verdict == "killed" else None)
