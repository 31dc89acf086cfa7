"""`check:`"""

from collections.abc import Sequence
from contextlib import suppress

from ...clock import OutOfTime, seconds_left, time_limit
from ...derivation.answer import TRIED, Answer, Remark, unknown
from ...derivation.steps import Item, Step
from ...kernel import working
from ...kernel.certify import Working
from ...kernel.evaluator import Distribution
from ...kernel.theorem import Theorem
from ...kernel.working import Move, conclusion, is_cut_off, numerals, readings
from ...language import Joined, Text
from ...lemmas.guards import NotShown
from ...problem.tasks import Check
from ...terms.quantities import ZERO, Num
from ...terms.statements import Relation, conditions, equation
from ..checking.edits import DESCRIPTIONS
from ..checking.misquoted import as_meant
from ..checking.mistakes import coincidence, name_mistake
from ..checking.steps import Passed, follows, unknowns
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..knowledge import Knowledge
from ..witness.points import EFFORTS
from .counterexample import as_facts, both_sides, shown
from .general_value import constant_value
from .impossible import impossible, null_condition


def check(knowledge: Knowledge, question: Check) -> Answer:
    return _Marker(knowledge, question).answer()


class _Marker:
    """Goes down the chain. A condition that a line brings in is assumed from there on."""

    def __init__(self, knowledge: Knowledge, question: Check) -> None:
        self.knowledge, self.question = knowledge, question
        self.inquiry = Inquiry(knowledge, unknowns(question.terms), list(conditions(question.start)))
        self.moves: list[Move] = []
        self.proofs: list[list[Theorem]] = []
        self.items: list[Item] = []
        self.remarks: dict[Remark, Text] = {}
        self.has_rounded = False

    def answer(self) -> Answer:
        if self.inquiry.witness is None:
            return impossible(Inquiry(self.knowledge, [self.question.start]))
        before = self.question.start
        for sign, after, line in self.question.links:
            self.moves.append(move := Move(before, sign, after))
            if stop := self._take_conditions(move, line):
                return stop
            self.moves[-1] = as_meant(self.inquiry, move)
            move, found = self._last_step()
            if found is None:
                return _undecided(line)
            if isinstance(found, Distribution):
                return self._wrong(move, line, found)
            self._passed(move, line, found)
            before = after
        if end := conclusion(self.moves, self.inquiry.witness):
            if (found := follows(self.inquiry, end)) is None:
                return _undecided(line)
            if isinstance(found, Distribution):
                return self._rounded_too_soon(end, line, found)
            self.proofs.append(found.theorems)
        outcome = working.correct(
            self.knowledge.certified, self.moves, self.proofs, self.inquiry.witness, self._working()
        )
        return self._answer(Answer(outcome, self.items, [Text("Correct: every step follows from the facts.")]))

    def _last_step(self) -> tuple[Move, Passed | Distribution | None]:
        """The reading in which the step follows, or else the step as it is written."""
        move, *others = readings(self.moves)
        found = follows(self.inquiry, move)
        for other in others if self.has_rounded and not isinstance(found, Passed) else ():
            if not isinstance(again := follows(self.inquiry, other), Distribution):
                return other, again
        return move, found

    def _working(self) -> Working:
        return self.inquiry.working(self.items, *(theorem for theorems in self.proofs for theorem in theorems))

    def _answer(self, answer: Answer) -> Answer:
        answer.remarks = list(self.remarks)
        answer.verdict += self.remarks.values()
        return answer

    def _take_conditions(self, move: Move, line: int) -> Answer | None:
        assumed = []
        for condition in conditions(move.after):
            if condition in self.inquiry.conditions or self._is_shown(condition):
                continue
            wider = Inquiry(self.knowledge, self.inquiry.terms, [*self.inquiry.conditions, condition])
            if wider.witness is None:
                return self._meaningless(wider, condition, line)
            self.inquiry = wider
            assumed.append(condition)
        if assumed:
            text = Text(
                "Line {line} assumes {conditions}, which the facts do not say.", line=line, conditions=Joined(assumed)
            )
            self.remarks[Remark(line, "assumes")] = text
        return None

    def _is_shown(self, condition: Relation) -> bool:
        with suppress(NotShown):
            return bool(self.inquiry.textbook.show(condition))
        if isinstance(proof := decide(self.inquiry, condition, EFFORTS[:-1]), Proof):
            self.inquiry.textbook.learn(proof.theorem)
        return isinstance(proof, Proof)

    def _passed(self, move: Move, line: int, found: Passed) -> None:
        self.proofs.append(found.theorems)
        self.has_rounded |= found.is_rounded
        was_cut_off = any(map(is_cut_off, numerals(move.after)))
        if not found.is_rounded:
            self.items.append(Step("check", found.theorems[0], Text("line {line}", line=line)))
        elif was_cut_off:
            self.items.append(
                Text("Line {line} is right as far as it goes: {step}.", line=line, step=_as_written(move))
            )
        else:
            sides = {"before": move.before, "after": move.after}
            self.items.append(Text("Line {line} is rightly rounded: {before} ≈ {after}.", line=line, **sides))
        if found.is_rounded:
            if move.sign == "=" and not was_cut_off:
                text = Text("Line {line} is rounded, so it should have ≈ for =.", line=line)
                self.remarks[Remark(line, "rounded")] = text
        elif kind := coincidence(self.inquiry, move):
            text = Text(
                "Line {line} holds only for these numbers. It looks as if {mistake}.",
                line=line,
                mistake=DESCRIPTIONS[kind],
            )
            self.remarks[Remark(line, "coincidence")] = text

    def _meaningless(self, wider: Inquiry, condition: Relation, line: int) -> Answer:
        if (proof := null_condition(wider)) is None:
            return _undecided(line)
        facts, witness = self.knowledge.certified, self.inquiry.example
        outcome = working.meaningless(facts, self.moves, self.proofs, proof.theorem, witness, self._working())
        verdict = Text(
            "Wrong at line {line}: it divides by zero, as {zero}.", line=line, zero=equation(condition.left, ZERO)
        )
        return self._answer(Answer(outcome, self.items, [verdict], line=line))

    def _wrong(self, move: Move, line: int, witness: Distribution) -> Answer:
        outcome = working.wrong(self.knowledge.certified, self.moves, self.proofs, witness, self._working())
        opening = Text("Wrong at line {line}: {step} does not follow.", line=line, step=_as_written(move))
        answer = Answer(outcome, self.items, [opening], line=line)
        # The verdict stands, whatever becomes of the time that is left for explaining it.
        with suppress(OutOfTime), time_limit(seconds_left() * 0.8):
            answer.verdict += self._values(move, witness, answer)
            if mistake := name_mistake(self.inquiry, move, witness):
                answer.mistake = mistake.kind
                answer.verdict.append(Text("The likely mistake: {mistake}.", mistake=DESCRIPTIONS[mistake.kind]))
                if mistake.corrected and mistake.corrected.before is not mistake.corrected.after:
                    answer.verdict.append(Text("Corrected: {step}.", step=_as_written(mistake.corrected)))
        return self._answer(answer)

    def _rounded_too_soon(self, end: Move, line: int, witness: Distribution) -> Answer:
        outcome = working.wrong(self.knowledge.certified, self.moves, self.proofs[:-1], witness, self._working())
        opening = Text(
            "Wrong at line {line}: an earlier rounding lost too much for {value} to be the answer.",
            line=line,
            value=self.moves[-1].after,
        )
        answer = Answer(outcome, self.items, [opening], line=line, mistake="rounding")
        with suppress(OutOfTime), time_limit(seconds_left() * 0.8):
            answer.verdict += self._values(end, witness, answer)
        return self._answer(answer)

    def _values(self, move: Move, witness: Distribution, answer: Answer) -> Sequence[Item]:
        sides = move.before, move.after
        if all(isinstance(side, Num) for side in sides):
            return []
        if all(isinstance(constant_value(self.inquiry, side, witness, EFFORTS[:1]), Proof) for side in sides):
            return [both_sides(witness, *sides)]
        answer.counterexample = as_facts(self.inquiry, witness, sides)
        return [Text("The facts allow this distribution:"), *shown(answer.counterexample), both_sides(witness, *sides)]


def _undecided(line: int) -> Answer:
    return unknown(Text("It was not found whether line {line} follows.", line=line), TRIED)


def _as_written(move: Move) -> Relation | Text:
    return Text("{before} ≈ {after}", before=move.before, after=move.after) if move.sign == "≈" else move.exactly
