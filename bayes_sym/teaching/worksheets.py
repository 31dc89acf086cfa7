"""Variants of a problem from its `vary:` lines: the sheet for students, and the key."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike
from time import monotonic

from ..api.output import Printable
from ..api.problem import Problem
from ..api.result import Report
from ..api.template import Template
from ..clock import DEFAULT_TIMEOUT
from ..language import InputError, Place, Text
from ..printing import writers
from ..printing.pages.model import Block, Document, NewPage
from ..printing.pages.options import Options, require_whole
from ..problem.sheet import Sheet
from .sheets import StudentSheet

MOST_VARIANTS = 1000
MOST_MISSES = 500  # tries in a row that give no new variant
MOST_TIMEOUTS = 10  # and the time that they may take
MOST_GAPPED = 10  # variants that all lack a number in their words, after which that is taken to be meant


class Worksheet(Printable):
    """It prints as the students' sheets. `key` prints the worked answers, and `variants` holds their results."""

    def __init__(self, variants: Sequence[Report]) -> None:
        self.variants, self.inputs = list(variants), variants[0].inputs
        self.key = _Key(variants)

    def document(self, options: Options) -> Document:
        return _paged((StudentSheet(report).blocks(options) for report in self.variants), options)

    def document_in(self, format_: str, options: Options) -> Document:
        if format_ != "moodle":
            return self.document(options)
        from .quiz import quiz

        return quiz(self.variants, options)


class _Key(Printable):
    def __init__(self, variants: Sequence[Report]) -> None:
        self.variants, self.inputs = variants, variants[0].inputs

    def document(self, options: Options) -> Document:
        return _paged((report.blocks(options, _key_title(report.sheet)) for report in self.variants), options)


def _key_title(sheet: Sheet) -> Text:
    if sheet.title:
        return Text("{title} (key to variant {number})", title=sheet.title, number=sheet.variant)
    return Text("Key to variant {number}", number=sheet.variant)


def _paged(pages: Iterable[Iterable[Block]], options: Options) -> Document:
    return Document([block for page in pages for block in (NewPage(), *page)][1:], options)


def worksheet(
    path: str | PathLike[str],
    variants: int = 1,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    only: str | None = None,
) -> Worksheet:
    """Distinct variants of a problem file, in each of which every task succeeds. A seed always gives the same ones."""
    return worksheet_of(Template.of_file(path), variants, seed, timeout, only)


def worksheet_of(
    template: Template,
    count: int,
    seed: int,
    timeout: float,
    only: str | None,
    progress: Callable[[Iterable[Report]], Iterable[Report]] = iter,
) -> Worksheet:
    place = Place(template.file)
    require_whole("variants", count, MOST_VARIANTS)
    hint = Text("ask for fewer, or add values with a line such as vary: p in {{1%, 2%, 5%}}")
    if (total := template.variants.count(only)) < count:
        raise InputError(Text("the number of variants that this file has is only {total}", total=total), hint, place)
    failures: list[InputError] = []
    numbers = (template.variants.number(ticket, only) for ticket in _shuffled(total, seed))
    found = list(progress(islice(_whole(_variants(template, numbers, timeout, only, failures)), count)))
    if not found and failures:
        raise failures[0]
    if len(found) < count:
        cause = Text("only {found} distinct variants were found in which every task succeeds", found=len(found))
        raise InputError(cause, hint, place)
    return Worksheet(found)


def _shuffled(total: int, seed: int) -> Iterator[int]:
    """Each number below the total once, in a random order, without listing them first."""
    chance, swapped = random.Random(seed), dict[int, int]()
    for at in range(total):
        other = chance.randrange(at, total)
        ticket, swapped[other] = swapped.get(other, other), swapped.get(at, at)
        yield ticket


def _whole(reports: Iterator[Report]) -> Iterator[Report]:
    """Passes over a variant in which a number of the story happens to be an answer, and so could not be shown."""
    gapped: list[Report] = []
    for report in islice(reports, MOST_GAPPED):
        if not StudentSheet(report).has_gap_in_its_words:
            yield report
            yield from (other for other in reports if not StudentSheet(other).has_gap_in_its_words)
            return
        gapped.append(report)
    yield from gapped
    yield from reports


def _variants(
    template: Template,
    numbers: Iterable[int],
    timeout: float,
    only: str | None,
    failures: list[InputError],
) -> Iterator[Report]:
    seen: set[str] = set()
    misses, last_found = 0, monotonic()
    for number in numbers:
        if (misses := misses + 1) > MOST_MISSES or monotonic() - last_found > MOST_TIMEOUTS * timeout:
            return
        try:
            report = Problem.of_sheet(*template.read(number)).run(timeout, only)
        except InputError as error:
            failures.append(error)  # such as a division by zero at these values
            continue
        if not report.succeeded:
            failed = next(result.answer for result in report if not result.succeeded)
            cause = Text("this task succeeds in no variant that was tried: it is {status}", status=failed.status)
            failures.append(
                InputError(cause, Text("run solve on the file to see why"), failed.task and failed.task.place)
            )
            continue
        # Variants are distinct if students would see a difference.
        _title, *blocks = StudentSheet(report).blocks(Options())
        text = writers.write(Document(blocks, Options()), "text")
        if text not in seen:
            seen.add(text)
            misses, last_found = 0, monotonic()
            yield report
