"""Runs tests on a mutant of one file.

Each run is a fork of a process that has imported the trusted code and run no test. So no result that an interned term
has kept from the true code can hide a mutant. A function that no import calls is swapped in place. For any other
mutant, such as one of a constant or a decorator, the fork imports the package afresh.
"""

import gc
import os
import resource
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple, TypeVar

import sympy

from .making import Mutant

T = TypeVar("T")
MEMORY = 3 * 2**30


class Test(NamedTuple):
    module: str
    name: str
    seconds: float  # when it runs alone
    lines: frozenset[tuple[str, int]]  # the files and lines that it runs then


class Run(NamedTuple):
    verdict: str  # survived, killed or timed out
    failed: Test | None


_compiled: dict[str, CodeType] = {}
_swappable: dict[tuple[str, str], list[FunctionType]] = defaultdict(list)  # by file and name


def prepare(files: Iterable[Path], trusted: Iterable[str]) -> None:
    """For every fork at once: compile these files, and import the trusted modules and the libraries."""
    _compiled.update({str(file): compile(file.read_bytes(), file, "exec") for file in files})
    from_disk = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: _compiled.get(loader.path) or from_disk(loader, name)
    for name in ("numpy", "pytest", "unittest.mock"):
        import_module(name)
    x = sympy.Symbol("x")
    sympy.minimal_polynomial(sympy.cancel(1 + sympy.sqrt(2)))
    sympy.lambdify(x, sympy.simplify(sympy.integrate(x, x)), "math")
    called = set()
    sys.setprofile(lambda frame, *_: called.add((frame.f_code.co_filename, frame.f_code.co_qualname)))
    for name in trusted:
        import_module(name)
    sys.setprofile(None)
    for function in gc.get_objects():
        if type(function) is FunctionType:
            key = function.__code__.co_filename, function.__code__.co_qualname
            if key not in called:
                _swappable[key].append(function)
    gc.freeze()


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def _install(path: Path, mutant: Mutant) -> None:
    _compiled[str(path)] = compile(mutant.source, path, "exec")
    functions = _swappable[str(path), mutant.function]
    codes = [code for code in _codes(_compiled[str(path)]) if code.co_qualname == mutant.function]
    if len(functions) == len(codes) == 1 and functions[0].__code__.co_freevars == codes[0].co_freevars:
        functions[0].__code__ = codes[0]
    else:
        for name in [name for name in sys.modules if name.partition(".")[0] == "bayes_sym"]:
            del sys.modules[name]


def _call(module: str, name: str) -> None:
    with import_module("bayes_sym.kernel.workspace").Workspace():
        getattr(import_module(module), name)()


def _in_a_fork(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def _names(modules: Iterable[str]) -> list[tuple[str, str]]:
    return [(module, name) for module in modules for name in vars(import_module(module)) if name.startswith("test_")]


def _seconds(module: str, name: str) -> float:
    start = time.process_time()
    _call(module, name)
    return time.process_time() - start


def _lines(module: str, name: str, files: Collection[str]) -> frozenset[tuple[str, int]]:
    lines = set()

    def note(frame: FrameType, *_: object) -> object:
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return note

    def watch(frame: FrameType, *_: object) -> object:
        return note(frame) if frame.f_code.co_filename in files else None

    sys.settrace(watch)
    threading.settrace(watch)
    _call(module, name)
    sys.settrace(None)
    return frozenset(lines)


def tests_of(paths: Iterable[Path], modules: Sequence[str]) -> list[Test]:
    """Runs each alone on the true files, where it must pass with no fixtures or parameters."""
    files = {str(path) for path in paths}
    return [
        Test(*test, _in_a_fork(_seconds, *test), _in_a_fork(_lines, *test, files))
        for test in _in_a_fork(_names, modules)
    ]


def reaching(tests: list[Test], path: Path, mutant: Mutant) -> list[Test]:
    """No other test can tell the change. Leaving one out could add a survivor, but never hide one."""
    if not _swappable[str(path), mutant.function]:
        return tests
    line = str(path), mutant.line
    return [test for test in tests if line in test.lines] or tests


def _passes(path: Path, mutant: Mutant, tests: Iterable[Test], report: int) -> bool:
    _install(path, mutant)
    try:
        for test in tests:
            signal.setitimer(signal.ITIMER_PROF, limit := 0.5 + 3 * test.seconds)
            signal.alarm(round(20 * limit))  # a mutant may also wait for ever
            os.write(report, b".")
            _call(test.module, test.name)
    except BaseException:
        return False
    return True


def run(path: Path, mutant: Mutant, tests: Sequence[Test]) -> Run:
    reader, writer = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        sys.stderr = None
        os._exit(0 if _passes(path, mutant, tests, writer) else 1)
    os.close(writer)
    with open(reader) as report:
        started = len(report.read())
    endings = {0: "survived", -signal.SIGPROF: "timed out", -signal.SIGALRM: "timed out"}
    verdict = endings.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "killed")
    return Run(verdict, tests[started - 1] if verdict == "killed" else None)
