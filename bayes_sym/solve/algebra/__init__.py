"""Linear programs and polynomial rings, for the engines above."""
