"""`notation` makes the formula tree of a term, and the other files write that tree, each in one language."""
