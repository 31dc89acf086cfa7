"""Each command, as a call of the Python interface."""

import argparse
import sys
from collections.abc import Sequence

from .. import examples, writers
from ..api.problem import Problem
from ..language import InputError
from ..problem.tasks import THEOREMS
from ..reading.sheet import decode
from ..search.judge import DEFAULT_TIMEOUT


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--format", choices=writers.FORMATS, default="text")
    shared.add_argument("--detail", choices=("answer", "steps", "axioms"), default="steps")
    shared.add_argument("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="SECONDS")
    top = argparse.ArgumentParser(prog="bayes-sym")
    commands = top.add_subparsers(dest="command", required=True)
    commands.add_parser("solve", parents=[shared]).add_argument("files", nargs="+", metavar="FILE")
    commands.add_parser("derive", parents=[shared]).add_argument("theorem", nargs="?", choices=THEOREMS)
    example = commands.add_parser("example", parents=[shared])
    example.add_argument("name", nargs="?", choices=examples.names())
    example.add_argument("--source", action="store_true")
    prove = commands.add_parser("prove", parents=[shared])
    prove.add_argument("claim")
    prove.add_argument("--given", action="append", default=[], metavar="FACT")
    return top


def run(arguments: Sequence[str]) -> int:
    options = parser().parse_args(arguments)
    if options.command == "derive" and not options.theorem:
        print("\n".join(THEOREMS))
        return 0
    if options.command == "example" and (options.source or not options.name):
        print(examples.source(options.name) if options.name else "\n".join(examples.names()))
        return 0
    status = 0
    for file in options.files if options.command == "solve" else [""]:
        try:
            report = _problem(options, file).run(options.timeout)
        except InputError as error:
            print(error, file=sys.stderr)
            status = 2
            continue
        text = report.to_json() if options.format == "json" else report.render(options.format, detail=options.detail)
        sys.stdout.write(text)
        status = max(status, int(not all(result.succeeded for result in report)))
    return status


def _problem(options: argparse.Namespace, file: str) -> Problem:
    match options.command:
        case "derive":
            return Problem.parse(f"derive: {options.theorem}")
        case "example":
            return Problem.parse(examples.source(options.name), options.name, examples.FOLDER)
        case "prove":
            return Problem(*options.given, f"prove: {options.claim}")
    return Problem.parse(decode(sys.stdin.buffer.read(), file), file) if file == "-" else Problem.read(file)
