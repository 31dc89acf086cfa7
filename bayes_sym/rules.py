"""The rules that `Derivation.apply` takes."""

from .solve.by_hand.rules import algebra, counting, simplify, substitute
from .theory.addition import addition, complement, difference
from .theory.bayes import bayes, odds_form
from .theory.definition import definition
from .theory.expectation import expectation, independent_means, linearity, total_expectation
from .theory.independence import independence
from .theory.product_rule import chain_rule, product_rule
from .theory.total_probability import total_probability
from .theory.variance import variance, variance_of_sum

__all__ = [
    "addition",
    "algebra",
    "bayes",
    "chain_rule",
    "complement",
    "counting",
    "definition",
    "difference",
    "expectation",
    "independence",
    "independent_means",
    "linearity",
    "odds_form",
    "product_rule",
    "simplify",
    "substitute",
    "total_expectation",
    "total_probability",
    "variance",
    "variance_of_sum",
]
