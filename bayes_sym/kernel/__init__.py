"""The trusted core. Nothing outside this folder can make a theorem or an outcome, and nothing in it searches."""
