"""From recurrences to a closed form, which the kernel checks by induction."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from typing import cast

from ...evaluator.first_steps import Horizon
from ...kernel.induction import induction, instantiate, whole
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import Theorem, assume, combine, cut, hypotheses, joined, rewrite
from ...language import Joined, Text
from ...terms.arithmetic import ZERO, Add, Mul, Neg, Num, Parameter, Quantity, Relation, equation, number
from ...terms.base import Term
from ...terms.quantities import is_constant
from ...terms.statements import conditions
from ...terms.steps import Whole, all_letters, shifted, with_letter
from ...theory.tools.algebra import atom_of, restate
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import at_least
from ...theory.tools.writing import all_in_decimals, are_decimals, in_decimals, written
from ...verdict.evidence import Item, Step
from ..algebra.exponentials import formula
from ..rewriting.rewriter import Rewriter
from .closed_forms import Guess, guessed
from .letters import horizon, is_whole, not_zero, simplest
from .systems import as_row

MOST_SEQUENCES = 16


def spare_letter(solver: Rewriter, task: Term) -> Parameter:
    """Induction needs one that no fact mentions. No page shows it, as the task's own is put in for it."""
    taken = {letter for term in (task, *solver.index.facts.assumable) for letter in all_letters(cast(Term, term))}
    return next(letter for primes in count() if (letter := Parameter("k" + "′" * primes)) not in taken)


def supposed(letter: Parameter, least: int) -> Horizon:
    return Horizon(letter, assume(Whole(letter)), assume(Relation(">=", letter, Num(least))))


def _quotient(top: Poly, bottom: Poly) -> Quantity:
    if top.constant is None or bottom.constant is None:
        return formula((written(top) / written(bottom)).to_sympy())
    return number(Fraction(top.constant, bottom.constant))


class Recurrences:
    """`steps` give each unknown at k + 1 from those at k, for k from `first` on. `starts` give each at the first."""

    def __init__(
        self,
        solver: Rewriter,
        letter: Parameter,
        first: int,
        unknowns: Sequence[Quantity],
        steps: Sequence[Theorem],
        starts: Sequence[Theorem],
    ) -> None:
        self.solver, self.letter, self.first = solver, letter, first
        self.unknowns, self.steps, self._terms = unknowns, steps, [list(starts)]
        if len(unknowns) > MOST_SEQUENCES or (guess := self._guess()) is None:
            raise NotShown(equation(unknowns[0], ZERO))
        self.guess, self.start = guess, first + guess.skipped
        for condition in (own for each in guess.formulas for own in conditions(each)):
            if condition.sign == "!=" and not is_constant(condition):
                solver.learn(not_zero(solver, normal(condition.left)))
        is_decimal = are_decimals(step.right for step in steps)
        self._claims = list(
            map(equation, unknowns, map(all_in_decimals, guess.formulas) if is_decimal else guess.formulas)
        )
        self._bases = [self._at_a_number(claim, self.start) for claim in self._claims]
        self._onward = self._one_more()
        self.closed = induction(letter, self.start, self._claims, [*self._bases, *self._onward])

    def terms_at(self, number: int) -> list[Theorem]:
        while len(self._terms) <= number - self.first:
            before, at = self._terms[-1], Num(self.first + len(self._terms) - 1)
            steps = [self._put(step, at, whole(at, []), combine) for step in self.steps]
            changes = [joined(step, rewrite(step.right, before)) for step in steps]
            later = (with_letter(own, self.letter, Num(at.top + 1)) for own in self.unknowns)
            self._terms.append(
                [
                    restate(equation(own, written(normal(change.right))), change)
                    for own, change in zip(later, changes, strict=True)
                ]
            )
        return self._terms[number - self.first]

    def _guess(self) -> Guess | None:
        atoms = [atom_of(normal(own)) for own in self.unknowns]
        rows = [as_row(normal(step.right), atoms) for step in self.steps]
        terms = [[normal(start.right) for start in self._terms[0]]]
        for _ in range(len(atoms) + 1):
            known = dict(zip([None, *atoms], [Poly.of(1), *terms[-1]], strict=True))
            terms.append([Poly.sum((1, weight * known[own]) for own, weight in row.items()) for row in rows])
        return guessed(list(zip(*terms, strict=True)), self.letter, self.first)

    def _put(
        self, theorem: Theorem, number: Quantity, is_whole: Theorem, enough: Callable[[Relation], Theorem]
    ) -> Theorem:
        """The theorem for this number in place of the letter, without what it supposed of the letter's range."""
        ranges = [own for own in hypotheses(theorem) if isinstance(own, Relation) and own.left is self.letter]
        proofs = [enough(with_letter(own, self.letter, number)) for own in ranges]
        return cut(instantiate(theorem, self.letter, number), is_whole, *proofs)

    def shown(self, theorem: Theorem, number: Quantity) -> Theorem:
        """For the task's own number of draws."""
        return self._put(
            theorem,
            number,
            is_whole(self.solver, number),
            lambda own: horizon(self.solver, number, cast(Num, own.right).top).is_enough,
        )

    def _at_a_number(self, claim: Relation, number: int) -> Theorem:
        goal = with_letter(claim, self.letter, Num(number))
        values = rewrite(goal.left, self.terms_at(number))
        return joined(values, self.solver.identity(equation(values.right, goal.right)))

    def _one_more(self) -> list[Theorem]:
        solver, (_, is_whole, enough) = self.solver, supposed(self.letter, self.start)
        solver.learn(enough)
        try:
            found = []
            for claim, step in zip(self._claims, self.steps, strict=True):
                step = self._put(step, self.letter, is_whole, lambda own: combine(own, [(1, enough)]))
                goal = with_letter(claim, self.letter, shifted(self.letter, 1))
                put_in = joined(step, rewrite(step.right, list(map(assume, self._claims))))
                found.append(restate(goal, joined(put_in, solver.identity(equation(put_in.right, goal.right)))))
            return found
        finally:
            del solver.known[enough.poly]

    def from_earlier(self, target: Quantity, number: Quantity) -> Theorem:
        """The target, which is linear in the unknowns, as a formula. That may hold from before its parts' do."""
        theorem, start = rewrite(target, self.closed), self.start
        later = shifted(self.letter, 1)
        while start > self.first and at_least(self.solver, number, start) is None:
            try:
                base = self._at_a_number(theorem.relation, start - 1)
            except NotShown:
                break
            _, own_whole, enough = supposed(self.letter, start := start - 1)
            step = self._put(theorem, later, whole(later, [own_whole]), partial(combine, weighted=[(1, enough)]))
            (theorem,) = induction(self.letter, start, [theorem.relation], [base, step])
        return self.shown(theorem, number)

    def induction_step(self, theorem: Theorem, number: Quantity) -> Step:
        """The theorem as one line, under which stands the induction: the start, and from each n to the next."""
        proof: list[Item] = [Step("induction", own, Text("true at the start")) for own in self._bases]
        claims = [with_letter(claim, self.letter, number) for claim in self._claims]
        in_range = with_letter(Relation(">=", self.letter, Num(self.start)), self.letter, number)
        onward = [cut(instantiate(own, self.letter, number), is_whole(self.solver, number)) for own in self._onward]
        lines = [Step("induction", own, Text("by the recurrence")) for own in onward]
        proof.append(self.solver.supposing("suppose", [in_range, *claims], lines))
        return Step("induction", theorem, Text("checked by induction"), proof)

    def working(self, number: Quantity) -> list[Item]:
        """How a textbook gets from the recurrences, which stand above, to the closed forms."""
        if len(self.unknowns) == 1 and (found := self._geometric(number)):
            return found
        starts = Joined(self._terms[0])
        if len(self.guess.roots) < 2:
            return [Text("At the start, {values}.", values=starts)]
        sentence = Text(
            "The recurrence has the characteristic roots {roots}. "
            "The weight of each comes from the start, where {values}.",
            roots=Joined(self.guess.roots),
            values=starts,
        )
        return [sentence]

    def _geometric(self, number: Quantity) -> list[Item]:
        """Subtract the fixed point, and a geometric sequence is left."""
        (unknown,), (step,), (start,) = self.unknowns, self.steps, self._terms[0]
        row = as_row(normal(step.right), normal(unknown).atoms)
        rest, factor = row.pop(None, Poly.of(0)), next(iter(row.values()), Poly.of(0))
        if factor.constant in (0, 1):
            return []
        is_decimal = are_decimals([step.right])
        styled = in_decimals if is_decimal else lambda term: term
        ratio_, items = styled(written(factor)), list[Item]()
        sequence, first = unknown, start
        if rest.terms:
            point = styled(_quotient(rest, Poly.of(1) - factor))
            sequence, shifted_start = Add(unknown, Neg(point)), Add(start.left, Neg(point))
            right = Mul(ratio_, sequence)
            same = self.solver.identity(equation(Add(step.right, Neg(point)), right))
            moved = combine(equation(Add(step.left, Neg(point)), right), [(1, step), (1, same)])
            items.append(
                Step("algebra", self.shown(moved, number), Text("subtracting the fixed point, {point}", point=point))
            )
            first = simplest(self.solver, rewrite(shifted_start, [start]))
            first = restate(styled(first.relation), first)
        sentence = Text(
            "So {sequence} is a geometric sequence with the ratio {ratio}, which starts from {first}.",
            sequence=with_letter(sequence, self.letter, number),
            ratio=ratio_,
            first=first,
        )
        return [*items, sentence]
