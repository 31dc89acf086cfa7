"""Finds which of a student's chains answer which question. What is in doubt goes to the teacher."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..clock import time_limit
from ..conversion import numeral
from ..language import InputError, Place, Text
from ..reading.students.answers import Answers
from ..reading.students.drafts import NUMBER_WORDS, Draft
from ..terms.arithmetic import Parameter
from ..terms.quantities import Measure, parameters
from ..verdict.rounding import last_unit, significant_digits
from .questions import Paper, Question, Verdict

# Where several chains start with one task, the first of these that occurs is its mark.
_PRECEDENCE = ("wrong", "undefined", "unknown", "correct", "unreadable", "unfinished")
_NUMERAL = re.compile(
    r"(?<![0-9])(?:([0-9]{1,30})\s*(?:/|\}\{|\bin\b|÷)\s*([0-9]{1,30})(?![.0-9])|[0-9]*[.,]?[0-9]+ ?%?)"
)


class Finding(NamedTuple):
    """The verdict on one question, the chains that it rests on, and why it is left to the teacher, if it is."""

    verdict: Verdict
    chains: Sequence[Draft] = ()
    error: InputError | None = None


class Script:
    """One student's answers to one paper."""

    def __init__(self, answers: Answers, paper: Paper, file: str) -> None:
        self.answers, self.paper, self.file = answers, paper, file
        parts = paper.problem.sheet.by_label
        self.homes = {chain: parts[chain.label] for chain in answers.chains}
        self.starts = {chain: answers.start(chain, part) for chain, part in self.homes.items()}
        self.claimed = {chain for question in paper.questions for chain in self._own(question)}

    def _own(self, question: Question) -> list[Draft]:
        in_part = (chain for chain in self.starts if chain.label == question.part.label)
        return [chain for chain in in_part if question.is_about(self.starts[chain])]

    def finding(self, question: Question) -> Finding:
        try:
            # All the chains for one task share its time, so a file cannot take longer by having more of them.
            with time_limit(self.paper.timeout):
                return self._finding(question)
        except Exception as error:  # whatever one file does to the search, the rest of the class is marked
            cause = Text("the check of {task} did not finish: {error}", task=question.text, error=type(error).__name__)
            return Finding(Verdict("unknown"), error=InputError(cause, place=Place(self.file)))

    def _finding(self, question: Question) -> Finding:
        found = self._of_all(own, question) if (own := self._own(question)) else self._from_elsewhere(question)
        status = found.verdict.status
        if status in ("missing", "unfinished") and (unnamed := self._unnamed(question)):
            return unnamed
        if status in ("wrong", "unfinished", "missing") and (line := next(self._mentions(question, found), None)):
            cause = Text("this may be the answer to {task}, but it is not the end of its working", task=question.text)
            return _doubt(InputError(cause, place=Place(self.file, line)), found.chains)
        if status == "missing" and (chain := next(self._untold(question), None)):
            cause = Text("it cannot be told which task this working answers")
            return _doubt(chain.start.error(cause, Text("start it with the quantity that the task asks for")))
        return found

    def _of_one(self, chain: Draft, question: Question) -> Finding:
        try:
            working = self.answers.working(chain, question.part)
            verdict = self.paper.verdict(working, question)
        except InputError as error:
            return _doubt(error.at(chain.start.place()), [chain])
        if chain.is_doubtful and verdict.status != "correct":
            return _doubt(chain.lines[-1].error(Text("it is not clear where this working ends")), [chain])
        return Finding(verdict, [chain])

    def _of_all(self, chains: Sequence[Draft], question: Question) -> Finding:
        each = [self._of_one(chain, question) for chain in chains]
        right = [found for found in each if found.verdict.status == "correct"]
        if right:
            # After the answer, `so P(A) ≈ 0.2` is only a summary.
            each = [found for found in each if not found.verdict.is_coarse]
        worst = min(each, key=lambda found: (_PRECEDENCE.index(found.verdict.status), found.verdict.share or 0))
        if right and worst.verdict.status == "wrong" and (self._has_words(chains) or self._is_asked_twice(question)):
            cause = Text("there is both right and wrong working for {task}", task=question.text)
            return _doubt(worst.chains[0].start.error(cause), chains, "unknown")
        if worst.verdict.status == "correct":
            is_bare = all(found.verdict.is_bare for found in each)
            worked = next((found for found in right if not found.verdict.is_bare), worst)
            return Finding(worked.verdict._replace(is_bare=is_bare), chains)
        return worst._replace(chains=chains)

    def _has_words(self, chains: Sequence[Draft]) -> bool:
        """They may say that one chain is a first try, or what not to do."""
        first, last = chains[0].start.number, chains[-1].lines[-1].number
        return any(first - 1 <= number <= last + 1 for number in self.answers.prose)

    def _is_asked_twice(self, question: Question) -> bool:
        return any(
            other.part is not question.part and other.is_about(question.quantity) for other in self.paper.questions
        )

    def _from_elsewhere(self, question: Question) -> Finding:
        """A student may leave out the labels of the parts, or number them in another way."""
        others = (chain for chain in self.starts if chain not in self.claimed and chain.label != question.part.label)
        chains = [chain for chain in others if question.is_about(self.answers.start(chain, question.part))]
        if not chains:
            return Finding(Verdict("missing", Fraction(0)))
        found = self._of_all(chains, question)
        is_plain = all(chain.label is None for chain in chains) and not self._is_asked_twice(question)
        if is_plain or found.verdict.status in ("correct", "unreadable"):
            return found
        return _doubt(chains[0].start.error(Text("it cannot be told which part this working answers")), chains)

    def _near(self, question: Question) -> Iterator[Draft]:
        return (chain for chain in self.starts if chain.label in (None, question.part.label))

    def _unnamed(self, question: Question) -> Finding | None:
        """Where only one thing is asked, `P = 3/10` needs no other name. It counts if it is last, and right."""
        chains = [chain for chain in self._near(question) if chain.label is not None or len(self.paper.questions) == 1]
        if not chains or sum(other.part is question.part for other in self.paper.questions) > 1:
            return None
        chain, start = chains[-1], self.starts[chains[-1]]
        if re.search(r"[^\W\d]\s*[(\[]", chain.start.text) or (start is not None and parameters(start)):
            return None
        with suppress(InputError):
            working = self.answers.working_for(question.quantity, chain, question.part)
            if (verdict := self.paper.verdict(working, question)).status == "correct":
                own = self._own(question)
                return Finding(verdict._replace(is_bare=verdict.is_bare and not own), [*own, chain])
        return None

    def _untold(self, question: Question) -> Iterator[Draft]:
        """Working that has the task in its middle, or starts with what the problem lacks. `D = disease` is none."""
        for chain in self._near(question):
            if self._is_within(chain, question):
                yield chain
            elif self.starts[chain] is None and re.search(r"[0-9]|[Pp]r?\s*\(", chain.text):
                parts = (other.part for other in self.paper.questions)
                if all(self.answers.start(chain, part) is None for part in parts):
                    yield chain

    def _is_within(self, chain: Draft, question: Question) -> bool:
        with suppress(InputError):
            terms = self.answers.working(chain, question.part).terms
            return chain not in self.claimed and any(map(question.is_about, terms))
        return False

    def _mentions(self, question: Question, found: Finding) -> Iterator[int]:
        """The lines that have the answer in their prose, or in a chain that is not plainly about something else."""
        for number, words in self.answers.prose.items():
            if _has_value(words, question) or (not found.chains and NUMBER_WORDS.search(words)):
                yield number
        for chain, start in self.starts.items():
            if chain in found.chains and self._is_readable(chain, question):
                continue
            # Working for another task may use the answer on its way.
            is_other = chain in self.claimed and not question.is_about(start)
            text = re.split("[=≈]", chain.text)[-1] if is_other else chain.text
            if _has_value(text, question) and not self._stands_alone(chain):
                yield chain.start.number

    def _is_readable(self, chain: Draft, question: Question) -> bool:
        with suppress(InputError):
            return bool(self.answers.working(chain, question.part)) and not chain.is_doubtful
        return False

    def _stands_alone(self, chain: Draft) -> bool:
        """Whether it rightly works out something with a name of its own."""
        with suppress(InputError):
            working = self.answers.working(chain, self.homes[chain])
            if isinstance(working.start, Measure | Parameter):
                return self.paper.check(working, self.homes[chain]).status == "correct"
        return False


def _doubt(error: InputError, chains: Sequence[Draft] = (), status: str = "unreadable") -> Finding:
    return Finding(Verdict(status, line=error.place.line if error.place else None), chains, error)


def _has_value(text: str, question: Question) -> bool:
    """Whether a number in the text is the answer, exactly or to two digits or more."""
    if parameters(question.value):
        return False
    for found in _NUMERAL.finditer(text):
        with suppress(InputError):
            number = numeral(f"{found[1]}/{found[2]}" if found[1] else found[0].replace(",", ".").replace(" ", ""))
            if number is not None:
                unit = last_unit(number) if significant_digits(number) > 1 else 0
                if abs(number.to_sympy() - question.value.to_sympy()) <= unit:
                    return True
    return False
