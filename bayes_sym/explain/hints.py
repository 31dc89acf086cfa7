"""What a problem lacks, when its facts leave the answer open."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import product
from string import digits

from ..language import Text
from ..solve.facts.index import index_of, mentioned
from ..terms.arithmetic import Relation, equation
from ..terms.base import Term
from ..terms.draws import source_of
from ..terms.events import Variable, variables
from ..verdict.outcome import Outcome


def what_is_lacking(outcome: Outcome, hints: Iterable[Outcome]) -> Iterator[Text]:
    yield from _likely_slips([*outcome.facts.statements, outcome.quantities[outcome.position]])
    for hint in hints:
        (fact,), answer = hint.facts.listed[-1].statements, equation(hint.quantities[0], hint.values[0])
        if isinstance(fact, Relation):
            yield Text(
                "Knowing {quantity} would settle it: {fact} would give {answer}.",
                quantity=fact.left,
                fact=fact,
                answer=answer,
            )
        else:
            yield Text("Stating {fact} would settle it: then {answer}.", fact=fact, answer=answer)


def unrelated_series(outcome: Outcome) -> Iterator[Text]:
    """`trials:` and `urn:` say nothing of how the draws go with anything else, which is easy to overlook."""
    index = index_of(outcome.facts)
    sources = dict.fromkeys(source_of(variable) for term in outcome.question.terms for variable in variables(term))
    for drawn, other in product((source for source in sources if source in index.drawings), sources):
        is_related = drawn is other or drawn in index.ancestors([other]) or other in index.ancestors([drawn])
        if not is_related and not any({drawn, other} <= set(variables(own)) for own in index.whole_series):
            yield Text(
                "Nothing says how the draws of {drawn} go with {other}. If they are independent, state {line}.",
                drawn=drawn,
                other=other,
                line=f"independent: {drawn}, {other}",
            )
            return


def _likely_slips(terms: Iterable[Term]) -> Iterator[Text]:
    uses = Counter(thing for term in terms for thing in mentioned(term))
    names = [name for thing in uses for name in (thing.name, *(thing.values if type(thing) is Variable else ()))]
    for thing, count in uses.items():
        if count == 1 and type(thing) is not Variable and len(thing.name) > 1:
            # T1 and T2 are alike on purpose.
            others = {name.lower(): name for name in names if name.rstrip(digits) != thing.name.rstrip(digits)}
            if close := get_close_matches(thing.name.lower(), others, 1, 0.65):
                yield Text("{name} appears only once. Did you mean {other}?", name=thing.name, other=others[close[0]])
