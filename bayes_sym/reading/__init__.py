"""From what users type to terms, facts and tasks. No proof checks this stage, so it refuses rather than guesses."""
