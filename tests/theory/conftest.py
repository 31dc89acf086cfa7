from built import workspace  # noqa: F401
