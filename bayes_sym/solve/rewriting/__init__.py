"""The first engine: it chains backwards through the theorems, as a textbook would, and never lists the outcomes."""
