"""Finds evidence: proofs and witnesses. Nothing here is trusted. `strategies` is the way in."""
