"""The theorems in the order of a first course: those that rewrite a term, and the proofs that `derive:` prints."""

from collections.abc import Callable
from typing import Any

from ..kernel.theorem import assume
from ..language import Text
from ..terms.arithmetic import Quantity
from ..terms.quantities import Prob
from ..verdict.evidence import Proof
from ..verdict.theorems import A_J, DIE, THEOREMS, A, B, C
from .addition import addition, complement, difference
from .bayes import bayes, bayes_over_cases, odds_form
from .counting import equally_likely
from .definition import definition
from .expectation import expectation, independent_means, linearity, total_expectation
from .independence import independence
from .product_rule import chain_rule, product_rule
from .tools.chain import Chain, Context
from .total_probability import total_probability
from .variance import variance, variance_in_steps, variance_of_sum

# The order in which they are tried and suggested.
LEMMAS = (
    bayes,
    total_probability,
    independence,
    chain_rule,
    product_rule,
    definition,
    addition,
    difference,
    complement,
    odds_form,
    linearity,
    variance_of_sum,
    variance,
    independent_means,
    total_expectation,
    expectation,
)


def _counting(prob: Prob, context: Context) -> Proof:
    return equally_likely(prob, DIE.events, list(map(assume, THEOREMS["counting"].provided)))


def _printed(proof: Callable[..., Chain], *remarks: Text, **arguments: Any) -> Callable[[Any, Context], Proof]:
    def derivation(start: Quantity, context: Context) -> Proof:
        chain = proof(start, context, **arguments)
        return Proof(chain.theorem, [*chain.steps, *remarks])

    return derivation


# Each starts from the left side of the statement of that name.
DERIVATIONS: dict[str, Callable[[Any, Context], Proof]] = {
    "complement": _printed(complement.proof, rest=[A]),
    "addition": _printed(addition.proof, events=[A, B]),
    "counting": _counting,
    "product-rule": _printed(product_rule.proof, given=A, then=B),
    "chain-rule": _printed(
        chain_rule.proof, Text("Each further event adds one factor in the same way."), order=[A, B, C]
    ),
    "total-probability": _printed(total_probability.proof, cases=A_J),
    "bayes-two-events": _printed(bayes_over_cases, hypotheses=A),
    "bayes": _printed(bayes_over_cases, hypotheses=A_J),
    "odds-form": _printed(
        odds_form.proof,
        Text("The posterior odds are the likelihood ratio times the prior odds."),
        first=A,
        second=~A,
        evidence=B,
    ),
    "bayes-background": _printed(
        bayes.proof,
        Text("The posterior {posterior} is the prior for the next evidence.", posterior=Prob(A, B)),
        evidence=C,
        background=B,
    ),
    "linearity": lambda mean, context: linearity.proof(mean, context, number=mean.number).proof(),
    "variance": _printed(variance_in_steps),
    "total-expectation": _printed(total_expectation.proof, cases=A_J),
}
