"""`table:` and `records:`. Each only states facts, and says how it read them.

A file of any format becomes a `Grid` of text. A table's header turns that into columns of figures, and the figures
into facts. Records are tallied instead, and give each task the counts that it needs.
"""
