"""Writes polynomials back in a problem's own words, and looks up the values that rewriting gives."""

from collections.abc import Iterator, Sequence

from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import SIGNS, Signed, Theorem
from ...language import Text
from ...terms.arithmetic import Parameter, Quantity, Relation, Sqrt, Statement
from ...terms.base import T, Term, subterms
from ...terms.events import OMEGA
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Graph, Independence, Row
from ...theory.tools.algebra import atom_of, divide_out, long_division, of_atom, restate
from ...theory.tools.venn import both
from ...theory.tools.writing import are_decimals, in_decimals, signed_total, written, written_claim
from ...verdict.evidence import Item, Proof, Step
from ..proofs import value_of, worked
from ..rewriting.rewriter import Rewriter
from ..sizes import FEW_FACTS
from .premise import Premise

LONGEST_QUOTED = 44  # characters


def cited(fact: Statement) -> Text:
    """The reason for a line that says what a fact does."""
    is_short = len(str(fact)) <= LONGEST_QUOTED and probabilities(fact)
    return Text("as {null}", null=fact) if is_short else Text("given")


class Vocabulary:
    def __init__(self, solver: Rewriter, statements: Sequence[Statement]) -> None:
        self.solver, self.index = solver, solver.index
        self.terms: dict[Atom, Quantity] = {}
        self._has_decimals = are_decimals(
            statement for statement in statements if isinstance(statement, Relation | Row)
        )
        self._looks_up = len(statements) <= FEW_FACTS and any(given.is_direct for given in self.index.givens)

    def note(self, term: Term) -> None:
        """Take the atoms of a term, so that polynomials are written back in the problem's own words."""
        found: list[Quantity] = [part for part in subterms(term, stop=Prob) if isinstance(part, Parameter | Sqrt)]
        for prob in probabilities(term):
            found += [prob] if prob.given is OMEGA else [Prob(both(prob.given)), Prob(both(*prob.parts))]
        for quantity in found:
            self.terms.setdefault(atom_of(normal(quantity)), quantity)

    def spell_as(self, term: Quantity) -> None:
        """Write the term's one atom in this way."""
        self.terms[atom_of(normal(term))] = term

    def spell(self, atom: Atom) -> Quantity:
        return self.terms.get(atom, atom.term)

    def styled(self, term: T) -> T:
        """The term with decimals, where the facts are written with them and that is exact."""
        return in_decimals(term) if self._has_decimals else term

    def written(self, poly: Poly) -> Quantity:
        return self.styled(written(poly, self.spell))

    def difference(self, poly: Poly) -> Quantity:
        """As `written`, with what is added before what is taken away."""
        return self.written(Poly(dict(sorted(poly.terms.items(), key=lambda term: term[1] < 0))))

    def total(self, poly: Poly) -> Quantity:
        """As `written`, with the terms in the polynomial's own order."""
        return self.styled(signed_total(written(Poly(dict([term])), self.spell) for term in poly.terms.items()))

    def in_words(self, theorem: Theorem) -> Theorem:
        """The theorem with a claim that can be printed."""
        claim = theorem.claim.relation if isinstance(theorem.claim, Row) else theorem.claim
        return restate(self.styled(written_claim(claim, self.spell)), theorem)

    def cancelled(self, theorem: Theorem) -> Theorem:
        """The theorem without the positive probabilities that all its terms share."""
        # One term alone may be the very reason why that probability is known to be positive.
        for atom in theorem.poly.atoms if len(theorem.poly.terms) > 1 else ():
            sign = self.solver.known.get(of_atom(atom))
            while (
                sign and sign.signs == SIGNS[">"] and theorem.poly.terms and all(atom in m for m in theorem.poly.terms)
            ):
                theorem = divide_out(
                    Signed(long_division(theorem.poly, atom, of_atom(atom))[0], theorem.signs), sign, theorem
                )
        return theorem

    def working(self, premise: Premise) -> Iterator[Item]:
        for used in premise.uses:
            yield from self.working(used)
        yield from premise.items
        if premise.rule:
            yield Step(premise.rule, self.in_words(premise.theorem), premise.reason)

    def source(self, statement: Statement) -> Text:
        """How a reason refers to a statement. A printed page has no line numbers."""
        if isinstance(statement, Independence | Graph):
            return Text("independence")
        is_short = len(str(statement)) <= LONGEST_QUOTED
        return Text("{claim}", claim=statement) if is_short else Text("a given fact")

    def known(self, prob: Prob) -> Proof | None:
        """The probability's value by the textbook rules, if that is a number."""
        known = self.solver.value(prob) if self._looks_up else None
        return known if known and normal(known.value).constant is not None else None

    def from_known(self, known: Proof, prob: Prob) -> Premise:
        source = Text("{claim}", claim=known.theorem)
        return Premise(value_of(known, prob), source, items=worked([known]))
