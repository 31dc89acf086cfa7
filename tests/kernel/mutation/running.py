"""Runs a kernel file's own tests on a mutant of it.

Each run is a fork that imports the kernel afresh. So mutants of constants and of decorated functions take effect,
and no result that an interned term has kept from the true code can hide one.
"""

import gc
import os
import resource
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import NamedTuple

import sympy

MEMORY = 3 * 2**30
PASSED, UNLOADABLE = 0, 255


class Run(NamedTuple):
    verdict: str  # survived, killed or timed out
    seconds: float
    failed: int | None  # the place of the test that failed


_compiled: dict[str, CodeType] = {}


def prepare(files: Iterable[Path]) -> None:
    """For every fork at once: compile these files, and load what they import, but not the kernel."""
    _compiled.update({str(file): compile(file.read_bytes(), file, "exec") for file in files})
    for name in ("numpy", "pytest", "unittest.mock", "bayes_sym.terms.draws", "bayes_sym.terms.tabled"):
        import_module(name)
    sympy.minimal_polynomial(sympy.cancel(1 + sympy.sqrt(2)))
    if "bayes_sym.kernel" in sys.modules:
        raise RuntimeError("the kernel is loaded already, so no mutant would be")
    gc.freeze()


def _first_failure(path: Path, source: str, first: list[int]) -> int:
    _compiled[str(path)], from_disk = compile(source, path, "exec"), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: _compiled.get(loader.path) or from_disk(loader, name)
    place = UNLOADABLE
    try:
        module = import_module(f"kernel.test_{path.stem}")
        tests = dict(enumerate((test for name, test in vars(module).items() if name.startswith("test_")), 1))
        for place in dict.fromkeys([*first, *tests]):
            tests[place]()
    except BaseException:
        return place
    return PASSED


def run(path: Path, source: str, seconds: int, first: list[int]) -> Run:
    """`first` has the places of the tests to try before the others."""
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        sys.stderr = None
        os._exit(_first_failure(path, source, first))
    _, status, usage = os.wait4(child, 0)
    code, used = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
    verdict = {PASSED: "survived", -signal.SIGPROF: "timed out"}.get(code, "killed")
    return Run(verdict, used, code if PASSED < code < UNLOADABLE else None)
