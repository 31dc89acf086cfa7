"""First-step analysis: name an unknown for each state, condition on the next draw, and solve."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from ...evaluator.first_steps import Horizon, first_steps
from ...evaluator.processes import Alike, Chained
from ...evaluator.walks import MayNotEnd, State, Walk
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, joined, rewrite, symmetric
from ...kernel.workspace import remembered
from ...language import Joined, Text
from ...problem.facts import cycle_in
from ...terms.arithmetic import ONE, ZERO, Add, Div, Mul, Num, Quantity, equation, product, total
from ...terms.events import variables
from ...terms.means import Mean
from ...terms.quantities import Measure, Prob, measures, parameters
from ...terms.steps import Onward, all_letters, with_letter
from ...theory.tools.algebra import atom_of, by_its_value, restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, substituted_in
from ...theory.tools.writing import written
from ...verdict.evidence import Item, Proof, Step
from ..facts.index import FactIndex
from ..proofs import worked
from ..rewriting.arithmetic import work_out
from ..rewriting.rewriter import Rewriter
from .counts import as_a_product
from .letters import horizon, in_numbers, not_zero, with_values
from .naming import legend, letters_for, names_of
from .recurrences import Recurrences, spare_letter, supposed
from .systems import System

MOST_SHOWN = 8  # equations
MOST_SOLVED = 6  # unknowns whose values are given, though the task does not ask for them
MOST_PATHS = 8


class Analysis:
    def __init__(self, solver: Rewriter, measure: Prob | Mean) -> None:
        self.solver, self.measure, self.used = solver, measure, dict[Proof, None]()
        facts = solver.index.facts
        try:
            self.steps = first_steps(
                list(map(assume, (*facts.stated, *facts.chains))), measure, self._sign, self._names, self._horizons
            )
        except MayNotEnd as error:
            for weight in error.doubted:
                not_zero(solver, normal(with_values(solver, weight, {}).right))
            raise

    def _sign(self, weight: Quantity) -> Theorem | None:
        with suppress(NotShown):
            value = with_values(self.solver, weight, {})
            if normal(value.right).constant == 0:
                return restate(equation(weight, ZERO), value)
            return by_its_value(value, self.solver.nonzero(value.right))
        with suppress(NotShown):
            return self.solver.nonzero(weight)
        return None

    def _names(self, walk: Walk) -> dict[State, tuple[str, str]]:
        self.walk, facts = walk, self.solver.index.facts
        terms = (self.measure, *facts.stated, *(own for own in facts.chains if not isinstance(own.parts[-1], Num)))
        names = [own.name for term in terms for own in all_letters(term)]
        names += (own.name for term in terms for own in variables(term))
        return names_of(walk, letters_for(names))

    def _horizons(self, walk: Walk) -> tuple[Horizon, Horizon]:
        least, self.letter = walk.translation.least or 0, spare_letter(self.solver, self.measure)
        self.number = written(walk.translation.horizon or Poly.of(0))
        return horizon(self.solver, self.number, least), supposed(self.letter, least)

    def proof(self) -> Proof:
        start, is_timed = self.steps.start, bool(self.steps.bases)
        self.target = start.right.top if isinstance(start.right, Div) else start.right
        if not is_timed and isinstance(self.measure, Prob) and (found := self._by_paths()):
            return found
        self.equations = {state: in_numbers(self.solver, own, self.used) for state, own in self.steps.equations.items()}
        return self._by_recurrences() if is_timed else self._by_equations()

    def _by_paths(self) -> Proof | None:
        """Where no state can come again, a teacher adds up the sequences of draws."""
        start = self.steps.start
        if self.target is not start.right or _has_a_cycle(self.walk):
            return None
        paths = _paths(self.target, {own.left: own.right for own in self.steps.equations.values()})
        is_alike = isinstance(self.walk.process, Alike)
        if paths is None and not is_alike:
            return None
        theorem, top, _ = System(self.steps.equations.values()).summed(self.target)
        if is_alike and len(top.terms) > 2 * MOST_PATHS:
            return None
        formula_ = written(top) if is_alike or paths is None else total(product(path) for path in paths)
        theorem = combine(equation(self.measure, formula_), [(1, start), (1, theorem)])
        return self.solver.substituted(
            Chain(self.measure).then("first-step", theorem, Text("adding up the ways that it can happen")),
            is_routine=not is_alike and bool(measures(formula_)),
        )

    def _line(self, state: State, theorem: Theorem) -> Step:
        if state in self.walk.stuck:
            return Step("first-step", theorem, Text("no later draw can decide it"))
        if len(self.walk.moves[state]) == 1 and not measures(theorem.right):
            return Step("first-step", theorem, Text("already decided"))
        return Step("first-step", theorem, Text("total expectation") if state.gains else Text("total probability"))

    def _lines(self, equations: Mapping[State, Theorem], unknowns: Mapping[State, Quantity]) -> list[Item]:
        """Of many equations the first two and the last are shown, with the rest under them."""
        states = list(equations)
        if isinstance(self.walk.process, Chained):
            states.sort(key=lambda state: (len(state.gains), cast(int, state.place)))
        lines = [self._line(state, equations[state]) for state in states]
        opening = [
            *legend(self.walk, cast(Mapping[State, Onward], unknowns)),
            Text("The next step gives:") if isinstance(self.walk.process, Chained) else Text("The next draw gives:"),
        ]
        if len(lines) <= MOST_SHOWN:
            return [*opening, *lines]
        return [
            *opening,
            *lines[:3],
            Text("The others are alike, up to"),
            lines[-2]._replace(substeps=lines[3:-2]),
            lines[-1],
        ]

    def _by_equations(self) -> Proof:
        system, start = System(self.equations.values()), self.steps.start
        unknowns = {state: own.left for state, own in self.equations.items()}
        if len(unknowns) == 1 and start.right is (only := next(iter(unknowns.values()))):
            (state,) = unknowns
            back = [symmetric(start)]
            own = joined(joined(start, self.equations[state]), rewrite(self.equations[state].right, back))
            value = joined(start, system.value(self.solver, only))
            line = self._line(state, own)._replace(reason=Text("by the first draw"))
            return Proof(value, [*worked(self.used), line, Text("Solving this gives"), Step("algebra", value)])
        items = self._lines(self.equations, unknowns)
        needed = [own for own in measures(self.target) if isinstance(own, Onward)]
        values = [system.value(self.solver, own) for own in needed]
        others = [
            own for own in unknowns.values() if own not in needed and system.rows[atom_of(normal(own))].keys() - {None}
        ]
        if 0 < len(others) < MOST_SOLVED and not parameters(values[0].right):
            found = Joined([system.value(self.solver, own) for own in sorted(others, key=str)], Text(", "))
            items.append(Text("Solving these gives {values}, and", values=found))
        else:
            items.append(Text("Solving these gives"))
        return self._finished(items, values, [Step("algebra", own) for own in values])

    def _finished(self, items: Sequence[Item], values: Sequence[Theorem], lines: Sequence[Step]) -> Proof:
        """From the unknowns to the measure."""
        start = self.steps.start
        if not isinstance(start.right, Div) and len(values) == 1 and isinstance(start.right, Onward | Mul):
            plain = in_numbers(self.solver, start, known := dict[Proof, None]())
            if normal(plain.right) == normal(values[0].left):
                theorem = combine(equation(self.measure, values[0].right), [(1, plain), (1, values[0])])
                steps = [
                    Step("first-step", restate(equation(self.measure, values[0].left), plain)),
                    lines[0]._replace(theorem=theorem),
                ]
                return Proof(theorem, [*worked({**self.used, **known}), *items, *steps])
        chain = Chain(self.measure).then("first-step", start, Text("by how it starts"))
        chain.then("substitute", substituted_in(chain.current, values, self.solver), Text("from above"))
        if (put_in := with_values(self.solver, chain.current, self.used)).right is not chain.current:
            chain.then("substitute", put_in).shortened()
        work_out(chain, self.solver)
        return chain.proof(*worked(self.used), *items, *lines)

    def _by_recurrences(self) -> Proof:
        bases, letter = self.steps.bases, self.letter
        plain = System(own for state, own in self.equations.items() if state not in bases)
        constants = {
            own.left: plain.value(self.solver, own.left) for state, own in self.equations.items() if state not in bases
        }
        steps = {
            state: joined(own, rewrite(own.right, list(constants.values())))
            for state, own in self.equations.items()
            if state in bases
        }
        unknowns = {state: own.left.with_parts(letter) for state, own in steps.items()}
        starts = [joined(own, constants[own.right]) for own in bases.values()]
        first = self.walk.translation.least or 0
        recurrences = Recurrences(self.solver, letter, first, list(unknowns.values()), list(steps.values()), starts)
        shown = {state: recurrences.shown(own, self.number) for state, own in steps.items()}
        items = self._lines(shown, {state: with_letter(own, letter, self.number) for state, own in unknowns.items()})
        needed = [own for own in measures(self.target) if isinstance(own, Onward)]
        values = [constants.get(own) or recurrences.from_earlier(own.with_parts(letter), self.number) for own in needed]
        lines = [
            recurrences.induction_step(own, self.number) if own is values[0] else Step("induction", own)
            for own in values
        ]
        return self._finished([*items, *recurrences.working(self.number)], values, lines)


def _has_a_cycle(walk: Walk) -> bool:
    later = {
        state: [own for _, parts in moves for _, own in parts]
        for state, moves in walk.moves.items()
        if state not in walk.stuck
    }
    return bool(cycle_in(later))


def _paths(term: Quantity, sides: Mapping[Quantity, Quantity], depth: int = 0) -> list[list[Quantity]] | None:
    """The term multiplied out, with what each unknown comes to, if that is short."""
    if depth > 12 * MOST_PATHS:
        return None
    if isinstance(term, Onward):
        return _paths(sides[term], sides, depth + 4)
    if not isinstance(term, Add | Mul):
        return [] if term is ZERO else [[]] if term is ONE else [[term]]
    found: list[list[Quantity]] = [] if isinstance(term, Add) else [[]]
    for part in term.parts:
        if (own := _paths(part, sides, depth + 1)) is None:
            return None
        found = found + own if isinstance(term, Add) else [first + rest for first in found for rest in own]
        if len(found) > MOST_PATHS:
            return None
    return found


@remembered
def obstacles(index: FactIndex) -> list[Refusal]:
    """Why walks were refused."""
    return []


def tried(solver: Rewriter, way: Callable[[Rewriter, Any], Proof | None], measure: Measure) -> Proof | None:
    """The axioms refuse what they cannot follow draw by draw."""
    try:
        return way(solver, measure)
    except Refusal as refusal:
        obstacles(solver.index).append(refusal)
    return None


@remembered
def analysis(key: tuple[Rewriter, Prob | Mean]) -> Analysis:
    return Analysis(*key)


def walked(solver: Rewriter, measure: Prob | Mean) -> Proof:
    found = analysis((solver, measure)).proof()
    return (as_a_product(solver, measure, found) if isinstance(measure, Prob) else None) or found
