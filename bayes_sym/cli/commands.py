"""Each command, as a call of the Python interface."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from .. import examples
from ..api.patterns import expanded
from ..api.problem import Problem
from ..api.saving import document_files, format_of, refuse_inputs, require_ending, save
from ..api.template import Template
from ..language import InputError, Place, Text
from ..printing import writers
from ..printing.pages.model import PLAIN, Block, Document, Grid, NewPage
from ..printing.pages.options import Options, require_choice
from ..reading.syntax.line import Line, suggestion
from ..verdict.theorems import THEOREMS
from .arguments import language, parse
from .console import is_standard_input, progress, say, warn

SUCCESS, OTHER_OUTCOME, BAD_INPUT, CLOSED_PIPE = 0, 1, 2, 141
PACKAGES = {"z3": "z3-solver", "docx": "python-docx"}  # where the name to install is not the name to import


def run(arguments: Sequence[str]) -> int:
    lang = language(arguments)
    try:
        with _as_input_errors(None):
            given = parse(arguments, lang)
            for path in (given.output, getattr(given, "key", None)):
                if path:
                    refuse_inputs([path], [path] if is_standard_input(path) else [])
            return _COMMANDS[given.command](given)
    except InputError as error:
        warn(error.message(lang))
        return BAD_INPUT
    except BrokenPipeError:
        return CLOSED_PIPE


@contextmanager
def _as_input_errors(place: Place | None) -> Iterator[None]:
    """Whatever goes wrong, the user gets a sentence. The Python interface shows the traceback."""
    try:
        yield
    except (InputError, BrokenPipeError):
        raise
    except (RecursionError, MemoryError):
        raise InputError(Text("this problem is too large"), Text("split it into smaller tasks"), place) from None
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        hint = Text("install it with: {command}", command=f'pip install "{PACKAGES.get(name, name)}"')
        raise InputError(Text("this needs the Python package {name}", name=error.name), hint, place) from None
    except Exception as error:
        cause = Text("bayes-sym has a fault, and gives no answer: {error}", error=f"{type(error).__name__}: {error}")
        raise InputError(cause, Text("please report it, with the input"), place) from None


def _options(given: Namespace) -> Options:
    return Options(given.lang, given.detail, given.digits, given.fragment)


def _format(given: Namespace, path: Path | None) -> str:
    format_ = given.format or format_of(path)
    if format_ in writers.BINARY and path is None and sys.stdout.isatty():
        raise InputError(
            Text("this format cannot be shown in a terminal"), Text("add -o notes.{ending}", ending=format_)
        )
    return format_


def _files(document: Document, path: Path | None, format_: str) -> dict[Path, bytes]:
    """What is to be saved. With no path, the document goes to standard output at once."""
    if path:
        return document_files(document, path, format_)
    say(writers.write(document, format_) if format_ == "text" else writers.encoded(document, format_))
    return {}


def _template(file: str) -> Template:
    return Template.of_standard_input() if file == "-" else Template.of_file(file)


def _answer(given: Namespace, sources: Sequence[tuple[str, Callable[[], Template]]], variant: int | None = None) -> int:
    """Text and JSON go out file by file. The other formats make one document of all the files."""
    options, format_, output = _options(given), _format(given, given.output), given.output
    inputs = [Path(file) for file, _ in sources]
    refuse_inputs([output] if output else [], inputs)
    status, blocks, json_lines = SUCCESS, list[Block](), list[bytes]()
    for position, (file, template) in enumerate(sources):
        try:
            with _as_input_errors(Place(file)):
                problem = Problem.of_sheet(*template().read(variant))
                inputs += problem.sheet.inputs
                report = problem.run(given.timeout, given.only)
                if format_ == "json":
                    json_lines.append(report.to_json(given.lang).encode("utf-8", "replace"))
                else:
                    title = file if len(sources) > 1 and not report.sheet.title else None
                    page = report.blocks(options, title)
                    blocks += [NewPage(), *page] if blocks else page
        except InputError as error:
            warn(error.message(given.lang))
            status = BAD_INPUT
            continue
        status = max(status, SUCCESS if report.succeeded else OTHER_OUTCOME)
        if not output and format_ == "json":
            say(json_lines.pop())
        elif not output and format_ == "text":
            say(("\n" if position else "") + writers.write(Document(blocks, options), "text"))
            blocks = []
    if status == BAD_INPUT and output and output.is_file() and output.stat().st_size and (json_lines or blocks):
        # A file that cannot be read may name this one as its table.
        cause = Text("this file is left as it was, as an input could not be read")
        raise InputError(cause, Text("mend that input, or give the output another name"), Place(str(output)))
    if json_lines:
        save({output: b"".join(json_lines)}, inputs)
    elif blocks:
        save(_files(Document(blocks, options), output, format_), inputs)
    return status


def _solve(given: Namespace) -> int:
    return _answer(given, [(file, partial(_template, file)) for file in expanded(given.files)], given.variant)


def _listing(given: Namespace, rows: Sequence[Sequence[Text | str]]) -> int:
    format_ = _format(given, given.output)
    require_choice("format", format_, [name for name in writers.FORMATS if name != "json"])
    listing = Document([Grid([], rows, [], PLAIN)], _options(given))
    save(_files(listing, given.output, format_), [])
    return SUCCESS


def _derive(given: Namespace) -> int:
    if not given.theorem:
        return _listing(given, [(name, theorem.title) for name, theorem in THEOREMS.items()])
    line = Line(f"derive: {given.theorem}", "<theorem>")
    return _answer(given, [(line.file, lambda: Template([line], line.file))])


def _prove(given: Namespace) -> int:
    """Each fact is a line, and the claim is the last."""
    text = "\n".join([*given.given, f"prove: {given.claim}"])
    return _answer(given, [("<command line>", lambda: Template.of_text(text, "<command line>", Path()))])


def _example(given: Namespace) -> int:
    names = examples.names()
    if not given.name:
        titles = (examples.source(name).partition("title:")[2].partition("\n")[0].strip() for name in names)
        return _listing(given, list(zip(names, titles, strict=True)))
    if given.name not in names:
        raise InputError(Text("there is no example {name}", name=given.name), suggestion(given.name, names))
    source = examples.source(given.name)
    if not given.source:
        return _answer(given, [(given.name, lambda: Template.of_text(source, given.name, examples.FOLDER))])
    if given.output:
        require_ending(given.output, ".bayes")
        save({given.output: source.encode()}, [])
    else:
        say(source.encode())
    return SUCCESS


def _worksheet(given: Namespace) -> int:
    from ..teaching.worksheets import worksheet_of

    options, outputs = _options(given), [path for path in (given.output, given.key) if path]
    if len({str(path.resolve()).casefold() for path in outputs}) < len(outputs):
        raise InputError(Text("the worksheet and its key need different files"))
    sheet_format = _format(given, given.output)
    key_format = format_of(given.key, "text" if given.format == "moodle" else given.format) if given.key else None
    if sheet_format == "json":
        raise InputError(Text("a worksheet cannot be JSON"), Text("its key can, as --key key.json"))
    made = worksheet_of(
        _template(given.file), given.variants, given.seed, given.timeout, given.only, progress(given.variants)
    )
    refuse_inputs(outputs, made.inputs)
    files: dict[Path, bytes] = {}
    if key_format == "json":
        files[given.key] = "".join(report.to_json(given.lang) for report in made.variants).encode("utf-8", "replace")
    elif key_format:
        files |= _files(made.key.document(options), given.key, key_format)
    save(files | _files(made.document_in(sheet_format, options), given.output, sheet_format), made.inputs)
    return SUCCESS


def _mark(given: Namespace) -> int:
    from ..teaching.marking import mark_of
    from ..teaching.marks import require_marks_file

    answers = expanded(given.answers)
    if given.output:
        refuse_inputs([given.output], map(Path, [given.file, *answers]))
        require_marks_file(given.output)
    marks = mark_of(_template(given.file), progress(len(answers))(answers), given.timeout, given.only, given.variant)
    for error in marks.errors:
        warn(error.message(given.lang))
    summary = marks.to_text(lang=given.lang)
    if given.output:
        marks.save(given.output, "csv")
        say(summary)
    else:
        say(marks.to_csv().encode("utf-8", "replace"))
        warn(summary.rstrip("\n"))
    if given.feedback:
        marks.save_feedback(given.feedback, given.format, lang=given.lang)
    statuses = {row.status for row in marks}
    return BAD_INPUT if "unreadable" in statuses else SUCCESS if statuses <= {"correct"} else OTHER_OUTCOME


def _weave(given: Namespace) -> int:
    from ..teaching.weaving import weave

    woven = weave(given.file, given.output, given.timeout, lang=given.lang, detail=given.detail, digits=given.digits)
    if not given.output:
        say(woven.content)
    for warning in woven.warnings:
        warn(warning.plain(given.lang))
    return SUCCESS if all(report.succeeded for report in woven.reports) else OTHER_OUTCOME


_COMMANDS = {
    "solve": _solve,
    "derive": _derive,
    "prove": _prove,
    "example": _example,
    "worksheet": _worksheet,
    "mark": _mark,
    "weave": _weave,
}
