"""The rules that `Derivation.apply` takes."""

from .solve.by_hand.rules import algebra, counting, simplify, substitute
from .theory.addition import addition, complement, difference
from .theory.bayes import bayes, odds_form
from .theory.definition import definition
from .theory.independence import independence
from .theory.product_rule import chain_rule, product_rule
from .theory.total_probability import total_probability

__all__ = [
    "addition",
    "algebra",
    "bayes",
    "chain_rule",
    "complement",
    "counting",
    "definition",
    "difference",
    "independence",
    "odds_form",
    "product_rule",
    "simplify",
    "substitute",
    "total_probability",
]
