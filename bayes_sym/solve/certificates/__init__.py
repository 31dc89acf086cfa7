"""The engine for what rewriting does not reach: identities between polynomials in the regions of the Venn diagram."""
