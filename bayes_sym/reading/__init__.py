"""From what users type and save to terms, facts and tasks. No proof checks this stage, so it refuses rather than guesses."""
