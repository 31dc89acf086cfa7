"""Checks all that a proof would print: each line rests on what it may assume, and divides by nothing that is zero."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..evaluator.distribution import CONSTANTS
from ..kernel.polynomial import Poly
from ..kernel.refusal import Refusal
from ..kernel.theorem import Claim, Theorem, assume, genuine, hypotheses, is_about, new_letter, signed
from ..language import Joined, Text
from ..terms.arithmetic import Num, Relation, Statement
from ..terms.base import Term, find
from ..terms.quantities import Prob, free_indices, is_constant, parameters
from ..terms.statements import conditions
from .evidence import Item, Legend, Proof, Step, Supposing
from .facts import Facts


class Line(NamedTuple):
    """A checked step. `number` is the place of its theorem in the outcome, if it has one."""

    rule: str
    claim: Statement
    reason: Text | None = None
    is_supposed: bool = False
    number: int | None = None
    substeps: "tuple[Checked, ...]" = ()


class Block(NamedTuple):
    """Checked working under suppositions."""

    kind: str
    suppositions: tuple[Statement, ...]
    items: "tuple[Checked, ...]"


@dataclass(frozen=True, eq=False)
class Argument:
    """A checked proof. One that ends in falsehood has no conclusion."""

    conclusion: Line | None
    items: "tuple[Checked, ...]"


Checked = Line | Text | Legend | Block | Argument


class Scope:
    """The lines that may rest on the facts and on `allowed`. A block has a scope of its own, which allows more."""

    def __init__(
        self, facts: Facts, allowed: Iterable[Claim], guards: Iterable[Theorem], outer: "Scope | None" = None
    ) -> None:
        self.facts, self.allowed, self.guards = facts, tuple(dict.fromkeys(allowed)), tuple(guards)
        self.printed: list[Theorem] = outer.printed if outer else []
        self._is_inner = outer is not None
        self._own: list[Theorem] = []
        self._inner: list[Scope] = []
        self._arguments: dict[Proof, Argument] = {}
        self._letters: set[str] = set()  # for regions

    def take(self, theorem: Theorem) -> Claim:
        self._own.append(genuine(theorem))
        return theorem.claim

    def line(self, step: Step) -> Line:
        substeps = tuple(map(self.item, step.substeps))
        claim = self._statement(step.theorem)
        self.printed.append(step.theorem)
        reason = step.reason and self._sentence(step.reason, claim)
        return Line(step.rule, claim, reason, self._is_inner, len(self.printed) - 1, substeps)

    def argument(self, proof: Proof) -> Argument:
        if proof not in self._arguments:
            items = tuple(map(self.item, proof.items))
            if items and isinstance(last := items[-1], Line) and self.printed[-1] is proof.theorem:
                conclusion: Line | None = last
            else:
                is_printable = isinstance(self.take(proof.theorem), Statement)
                conclusion = self.line(Step("algebra", proof.theorem)) if is_printable else None
            self._arguments[proof] = Argument(conclusion, items)
        return self._arguments[proof]

    def item(self, item: Item) -> Checked:
        match item:
            case Step():
                return self.line(item)
            case Proof():
                return self.argument(item)
            case Supposing(kind, claims, items, guards):
                claims = tuple(claims)
                if kind == "let":
                    self._require_new_letters(claims)
                # A proof by contradiction supposes a sign of a polynomial, which the page writes as a relation.
                signs = [signed(form) for c in claims if isinstance(c, Relation) for form in (c, c.mirrored)]
                self._inner.append(inner := Scope(self.facts, [*self.allowed, *claims, *signs], guards, self))
                return Block(kind, claims, tuple(map(inner.item, items)))
            case Legend(letters):
                if len(names := {letter.name for letter in letters}) < len(letters):
                    raise Refusal("a letter for each region", letters)
                self._letters |= names
                return Legend(tuple(letters))
        return self._sentence(item, None)

    def _require_new_letters(self, namings: Sequence[Statement]) -> None:
        """“Let x = P(A)” reads as if it supposed nothing."""
        taken = {letter for fact in self.facts.stated for letter in parameters(fact)}
        for naming in namings:
            taken.add(new_letter(naming, taken))

    def _statement(self, theorem: Theorem) -> Statement:
        if not isinstance(claim := self.take(theorem), Statement):
            raise Refusal("a claim that can be printed", theorem)
        return claim

    def _sentence(self, text: Text, claim: Statement | None) -> Text:
        if not text.holes or text in self.facts.origins:
            return text
        return Text.filled(text.template, {name: self._hole(hole, claim) for name, hole in text.holes.items()})

    def _hole(self, hole: object, claim: Statement | None) -> object:
        """A sentence may name things. What it states has to be proved, and its counts stand in its line."""
        match hole:
            case Theorem():
                return self._statement(hole)
            case Statement():
                return self._statement(assume(hole))
            case Term():
                return hole
            case Text():
                return self._sentence(hole, claim)
            case Joined():
                return Joined([self._hole(item, claim) for item in hole.items], hole.last)
            case int() if claim is not None and any(hole in (n.top, n.bottom) for n in find(claim, Num, stop=Prob)):
                return hole
        raise Refusal("a term or a theorem in a sentence", hole)

    def assumed(self) -> tuple[Claim, ...]:
        """Check all that was taken. Return what it assumes beyond the facts."""
        facts, guards = self.facts.assumable, dict[Poly, list[Theorem]]()
        for guard in self.guards:
            guards.setdefault(guard.poly, []).append(guard)
        claims = [theorem.claim for theorem in self._own if isinstance(theorem.claim, Statement)]
        if self._letters and any(letter.name in self._letters for claim in claims for letter in parameters(claim)):
            raise Refusal("letters for regions that are no parameters", self._letters)
        needed = {condition: None for claim in claims for condition in conditions(claim)}
        used = [guard for condition in needed if condition not in facts for guard in self._guard(condition, guards)]
        assumed = hypotheses(*self._own, *used) - facts
        if stray := assumed.difference(self.allowed):
            raise Refusal("hypotheses among the facts and the task's own conditions", stray.pop())
        assumed.update(statement for inner in self._inner for statement in inner.assumed())
        return tuple(statement for statement in self.allowed if statement in assumed)

    def _guard(self, condition: Relation, guards: Mapping[Poly, Sequence[Theorem]]) -> list[Theorem]:
        if is_constant(condition) and CONSTANTS.holds(condition):
            return []
        poly, signs = signed(condition)
        fitting = [guard for guard in guards.get(poly, ()) if guard.signs <= signs]
        # A condition inside a sum must hold for every index, so its guard may assume nothing about one.
        for each in free_indices(condition):
            fitting = [guard for guard in fitting if not any(is_about(claim, each) for claim in hypotheses(guard))]
        if not fitting:
            raise Refusal(f"a theorem that {condition}", "none")
        return fitting[:1]
