"""`table:` and `records:`. Each only states facts, and says how it read them.

`grids` turns a file of any format into rows of text. `summaries` reads those as a table of figures, and states the
figures as facts. `records` tallies them instead, and gives each task the counts that it needs.
"""
