"""Lines cut into statements and tokens, and parsed. No name has a meaning yet."""
