"""A derivation as data: theorems in the order that a reader meets them."""
