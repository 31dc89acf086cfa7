"""The rules and axioms that make theorems, and the normal forms of events and quantities. Nothing here searches."""
