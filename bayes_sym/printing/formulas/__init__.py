"""Terms as text and as LaTeX."""
