"""The general methods, for what the textbook rules do not reach: polynomials in the regions of the Venn diagram."""
