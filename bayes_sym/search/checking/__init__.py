"""Checks a student's working, and names the mistake in the first step that does not follow."""
