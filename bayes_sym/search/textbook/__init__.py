"""Chains backwards through the lemmas, as a textbook would. It never lists the joint distribution."""
