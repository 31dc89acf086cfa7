"""The strategies for each kind of task. Each gives evidence, or None."""
