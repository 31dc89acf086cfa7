"""`table:`. The header makes a formula of each column, and the figures are checked, filled in and stated."""
