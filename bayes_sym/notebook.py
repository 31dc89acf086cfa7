"""`%load_ext bayes_sym`, and the `%%bayes` cell."""

import argparse
from typing import Any

from .api.output import Printable
from .api.problem import Problem
from .clock import DEFAULT_TIMEOUT
from .language import InputError, Text
from .language.text import LANGUAGES
from .printing.pages.options import DETAILS, Options


def load_ipython_extension(shell: Any) -> None:
    def bayes(line: str, cell: str) -> Printable | None:
        """Solve the cell as a problem file, and keep the problem in Python as `problem`, or under the name given.

        %%bayes [NAME] [--lang en|zh] [--detail answer|steps|full|axioms] [--digits N] [--only PART] [--timeout S]
        """
        from IPython.core.error import UsageError

        given = _arguments(line)
        try:
            return _run(given, cell, shell.user_ns)
        except InputError as error:
            # IPython shows this without a traceback.
            raise UsageError(error.message(given.lang)) from None

    shell.register_magic_function(bayes, "cell")


def _arguments(line: str) -> argparse.Namespace:
    from IPython.core.magic_arguments import MagicArgumentParser

    parser = MagicArgumentParser(prog="%%bayes")
    parser.add_argument("name", nargs="?", default="problem")
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--detail", choices=DETAILS, default="steps")
    parser.add_argument("--digits", type=int, default=3)
    parser.add_argument("--only")
    parser.add_argument("--timeout", type=float, default=DEFAULT_TIMEOUT)
    return parser.parse_argstring(line)


def _run(given: argparse.Namespace, cell: str, names: dict[str, Any]) -> Printable:
    if not given.name.isidentifier():
        raise InputError(Text("{name} cannot be the name of a Python variable", name=given.name))
    options = Options(given.lang, given.detail, given.digits)
    problem = names[given.name] = Problem.parse(cell, "<cell>")
    report = problem.report(given.timeout, given.only)
    return report if options == Options() else report.view(**vars(options))
