"""The engine that names unknowns, writes down equations and solves them."""
