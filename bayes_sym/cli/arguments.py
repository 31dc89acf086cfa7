"""The commands and their options."""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Any

from ..clock import DEFAULT_TIMEOUT
from ..language import InputError, Text
from ..language.text import LANGUAGES
from ..printing.pages.options import DETAILS
from ..printing.writers import FEEDBACK_FORMATS, FORMATS

COMMANDS = {
    "solve": Text("answer every task in each file"),
    "derive": Text("derive a theorem from the definition, or list the theorems"),
    "prove": Text("prove or refute a claim"),
    "example": Text("solve a built-in problem, or list them"),
    "worksheet": Text("make variants of a problem, and their key"),
    "mark": Text("mark students' answer files"),
    "weave": Text("put the working into your own Markdown, Quarto or LaTeX file"),
}


def language(arguments: Sequence[str]) -> str:
    """Read ahead of the rest, so that help and errors come in it."""
    words = [word for argument in arguments for word in (argument.split("=") if argument[:2] == "--" else [argument])]
    chosen = [after for word, after in pairwise(words) if word == "--lang" and after in LANGUAGES]
    return chosen[-1] if chosen else "en"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> Any:
        hint = Text("see {command}", command=f"{self.prog} --help")
        raise InputError(Text("the command cannot be read: {message}", message=message), hint)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: Any, **more: Any) -> None:
        from importlib.metadata import version

        print("bayes-sym", version("bayes-sym"))
        parser.exit()


def seconds(text: str) -> float:
    if not 0 < float(text) < inf:
        raise ValueError(text)
    return float(text)


def parse(arguments: Sequence[str], lang: str) -> argparse.Namespace:
    about = Text("Derivations and proofs in probability, checked and printed as a textbook would.")
    top = _Parser(prog="bayes-sym", description=about.plain(lang), allow_abbrev=False)
    top.add_argument("--version", action=_Version, nargs=0, help=Text("print the version").plain(lang))
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(
            name, help=purpose.plain(lang), description=purpose.plain(lang), allow_abbrev=False
        )
        if name in arguments:
            for flags, help_, settings in (*_own(name), *_shared(name)):
                command.add_argument(*flags.split(), help=help_.plain(lang), **settings)
    if not arguments or arguments[0] not in COMMANDS:
        return top.parse_args(arguments or ["--help"])
    return commands.choices[arguments[0]].parse_intermixed_args(arguments[1:], argparse.Namespace(command=arguments[0]))


Argument = tuple[str, Text, dict[str, Any]]


def _own(command: str) -> list[Argument]:
    problem: Argument = ("file", Text("a problem file; - is standard input"), {"metavar": "FILE"})
    match command:
        case "solve":
            return [
                ("files", problem[1], {"nargs": "+", "metavar": "FILE"}),
                ("--variant", Text("the number on a worksheet"), {"type": int, "metavar": "N"}),
            ]
        case "derive":
            return [("theorem", Text("such as bayes"), {"nargs": "?", "metavar": "THEOREM"})]
        case "prove":
            fact = {"action": "append", "default": [], "metavar": "FACT"}
            return [
                ("claim", Text("a relation, or independent(A, B | C)"), {"metavar": "CLAIM"}),
                ("--given", Text("a fact; repeat it for more"), fact),
            ]
        case "example":
            return [
                ("name", Text("such as weather"), {"nargs": "?", "metavar": "NAME"}),
                ("--source", Text("print its problem file"), {"action": "store_true"}),
            ]
        case "worksheet":
            return [
                problem,
                ("--variants", Text("how many variants to make"), {"type": int, "default": 1, "metavar": "N"}),
                ("--seed", Text("the same seed gives the same variants"), {"type": int, "default": 0, "metavar": "S"}),
                ("--key", Text("write the worked answers to this file"), {"type": Path, "metavar": "FILE"}),
            ]
        case "weave":
            return [("file", Text("your notes, with problems in bayes blocks"), {"metavar": "FILE"})]
    return [
        problem,
        ("answers", Text("the students' files"), {"nargs": "+", "metavar": "ANSWERS"}),
        ("--variant", Text("the variant of the files that name none"), {"type": int, "metavar": "N"}),
        ("--feedback", Text("write a page for each student in this folder"), {"type": Path, "metavar": "FOLDER"}),
        ("--format", Text("the format of those pages"), {"choices": FEEDBACK_FORMATS, "default": "html"}),
    ]


def _shared(command: str) -> list[Argument]:
    timeout = {"type": seconds, "default": DEFAULT_TIMEOUT, "metavar": "SECONDS"}
    always: list[Argument] = [
        ("-o --output", Text("write to this file"), {"type": Path, "metavar": "FILE"}),
        ("--lang", Text("the language of the output"), {"choices": LANGUAGES, "default": "en"}),
        ("--timeout", Text("the time allowed for each task"), timeout),
    ]
    only: Argument = ("--only", Text("just this part"), {"metavar": "PART"})
    working: list[Argument] = [
        ("--detail", Text("how much working to show"), {"choices": DETAILS, "default": "steps"}),
        ("--digits", Text("significant digits of a decimal"), {"type": int, "default": 3, "metavar": "N"}),
    ]
    document: list[Argument] = [
        ("--format", Text("by default from the ending of the output file, else text"), {"choices": FORMATS}),
        ("--fragment", Text("LaTeX or HTML to put in a document of your own"), {"action": "store_true"}),
    ]
    return always + {"mark": [only], "weave": working}.get(command, [only, *working, *document])
