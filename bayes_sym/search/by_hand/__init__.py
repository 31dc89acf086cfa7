"""Rewriting an expression one chosen step at a time."""
