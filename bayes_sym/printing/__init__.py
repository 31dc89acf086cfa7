"""A term becomes a formula, a sheet becomes pages of blocks, and each writer sets those in its format."""
