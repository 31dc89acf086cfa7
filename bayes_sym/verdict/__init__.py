"""Facts, tasks, and `certify`, which turns the search's evidence about them into an outcome or refuses it."""
