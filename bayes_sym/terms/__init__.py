"""Events, quantities and statements, as SymPy expressions that keep what was written."""
