"""Answer files: the working that is found among a student's prose."""
