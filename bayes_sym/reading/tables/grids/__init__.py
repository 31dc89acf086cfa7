"""A file, some pasted lines or a small frame as rows of text, and where their header is."""
