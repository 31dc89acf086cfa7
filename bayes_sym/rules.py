"""The rules that `Derivation.apply` takes."""

from .search.by_hand.rules import algebra, counting, simplify, substitute
from .search.rules import (
    addition,
    bayes,
    chain_rule,
    complement,
    definition,
    difference,
    independence,
    odds_form,
    product_rule,
    total_probability,
)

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
