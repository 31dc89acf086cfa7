"""Finds proofs and witnesses. Nothing here is trusted: all that it finds goes through the kernel and `certify`."""
