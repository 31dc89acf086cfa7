"""Runs tests on a mutant of one file.

Each run is a fork that imports the package afresh. So mutants of constants and of decorated functions take effect,
and no result that an interned term has kept from the true code can hide one.
"""

import gc
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

import sympy

MEMORY = 3 * 2**30


class Test(NamedTuple):
    module: str
    name: str
    seconds: float
    lines: frozenset[int]  # of the true file: those that it runs, and those that ran on import


class Run(NamedTuple):
    verdict: str  # survived, killed or timed out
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


def _load_as(path: Path, source: str) -> None:
    _compiled[str(path)], from_disk = compile(source, path, "exec"), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: _compiled.get(loader.path) or from_disk(loader, name)


def _call(module: str, name: str) -> None:
    with import_module("bayes_sym.kernel.workspace").Workspace():
        getattr(import_module(module), name)()


def _traced(path: Path, modules: Sequence[str]) -> list[Test]:
    lines: set[int] = set()
    file = str(path)

    def note(frame: FrameType, *_: object) -> object:
        lines.add(frame.f_lineno)
        return note

    def watch(frame: FrameType, *_: object) -> object:
        return note(frame) if frame.f_code.co_filename == file else None

    _load_as(path, path.read_text(encoding="utf-8"))
    sys.settrace(watch)
    threading.settrace(watch)
    import_module(f"bayes_sym.{path.parent.name}.{path.stem}")
    names = [(module, name) for module in modules for name in vars(import_module(module)) if name.startswith("test_")]
    on_import, found = frozenset(lines), []
    for module, name in names:
        lines.clear()
        start = time.process_time()
        _call(module, name)
        found.append(Test(module, name, time.process_time() - start, on_import | lines))
    return found


def tests_of(path: Path, modules: Sequence[str]) -> list[Test]:
    """Runs them on the true file, where they must pass with no fixtures or parameters."""
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(_traced, path, modules).result()


def _passes(path: Path, source: str, tests: Iterable[Test], report: int) -> bool:
    _load_as(path, source)
    try:
        for test in tests:
            signal.setitimer(signal.ITIMER_PROF, limit := 1.5 + 2 * test.seconds)
            signal.alarm(round(20 * limit))  # a mutant may also wait for ever
            os.write(report, b".")
            _call(test.module, test.name)
    except BaseException:
        return False
    return True


def run(path: Path, source: str, tests: Sequence[Test]) -> Run:
    reader, writer = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        sys.stderr = None
        os._exit(0 if _passes(path, source, tests, writer) else 1)
    os.close(writer)
    with open(reader) as report:
        started = len(report.read())
    endings = {0: "survived", -signal.SIGPROF: "timed out", -signal.SIGALRM: "timed out"}
    verdict = endings.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "killed")
    return Run(verdict, tests[started - 1] if verdict == "killed" else None)
