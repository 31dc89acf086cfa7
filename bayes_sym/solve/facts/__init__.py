"""The facts, indexed for the search, and the witnesses that can be read straight from them."""
