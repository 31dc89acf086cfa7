"""Exact values in one distribution, and the axioms that need a computation: counting draws, d-separation, roots."""
