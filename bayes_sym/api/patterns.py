"""Patterns such as `answers/*.bayes`, which Windows shells and Python leave as they are."""

from collections.abc import Iterable
from glob import glob
from os import PathLike
from os.path import exists, isdir, isfile, join

from ..language import InputError, Place, Text


def expanded(names: Iterable[str | PathLike[str]]) -> list[str]:
    """A name that a file has is no pattern. A folder stands for the files in it."""
    files: list[str] = []
    for name in map(str, names):
        pattern = join(name, "*") if isdir(name) else name
        if exists(pattern) or not any(sign in pattern for sign in "*?"):
            files.append(name)
            continue
        found = [file for file in glob(pattern.replace("[", "[[]"), recursive=True) if isfile(file)]
        if not found:
            raise InputError(Text("no file matches this"), place=Place(name))
        files += sorted(found)
    return files
