"""From what users type to terms, facts and tasks. No proof checks this stage, so it refuses rather than guesses.

`sheet` reads a file. Each line passes through `syntax`, `names` and `expressions`, led by its reader in `statements`.
"""
