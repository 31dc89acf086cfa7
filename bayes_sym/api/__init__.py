"""The Python interface. The command line and the notebook magic are thin callers of it."""
