"""Syntax to events and quantities, within a scope. `resolver` is the way in."""
