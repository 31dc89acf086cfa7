"""Tasks about any number of draws or steps: first-step equations, recurrences and their closed forms."""
