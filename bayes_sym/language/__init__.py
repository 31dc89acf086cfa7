"""Sentences and errors, kept as data until a writer puts them into a language and a format."""

from .errors import InputError, Place
from .text import Joined, Run, Text

__all__ = ["InputError", "Joined", "Place", "Run", "Text"]
