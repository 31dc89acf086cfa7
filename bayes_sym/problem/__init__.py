"""A problem as data: facts, tasks and the text around them, however they were written."""
