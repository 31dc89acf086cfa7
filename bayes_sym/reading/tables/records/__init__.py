"""`records:`. Each column is a variable, and each task gets the counts of the rows that have its columns."""
