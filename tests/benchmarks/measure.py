"""Timing, for the benchmarks. Each benchmark module has a `run()` that yields `Measure`s."""

import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "bayes_sym"]


class Measure(NamedTuple):
    """Seconds, unless `unit` says otherwise. `target` is the most that ours / peer's may be."""

    work: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None
    unit: str = "s"


def processor_time():
    """Of this process and of those that it has waited for. A busy machine changes it little."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def once(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def medians(*works, repeats=5, clock=time.perf_counter):
    """The median time of each, taken in turn so that a busy spell hits them alike."""
    rounds = [[once(work, clock) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def process(*command):
    """A whole process, as work to be timed."""
    return lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True)


def fresh(code, repeats=5):
    """The median of the number that `code` prints last, each time in a new process."""
    outputs = [process(sys.executable, "-c", code)().stdout for _ in range(repeats)]
    return statistics.median(float(output.split()[-1]) for output in outputs)
