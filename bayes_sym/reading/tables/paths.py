"""The file that a line names: whether it is there, and whether it is in a format that is not read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...language import InputError, Text
from ...language.errors import system_reason
from ..syntax.line import nearest
from .options import Options

_PGMPY = (
    'python -c "from pgmpy.readwrite import BIFWriter, XMLBIFReader; '
    "BIFWriter(XMLBIFReader('{}').get_model()).write('converted.bif')\""
)
_PYAGRUM = "python -c \"import pyagrum as gum; gum.saveBN(gum.loadBN('{}'), 'converted.bif')\""
_BNLEARN = "Rscript -e \"bnlearn::write.bif('converted.bif', bnlearn::read.dsc('{}'))\""
# Each format's name, how its first lines look, and a command that converts it.
_OTHER_FORMATS = [
    ("ARFF", rb"(?im)^ *@relation\s", 'java weka.core.converters.CSVSaver -i "{}" -o converted.csv'),
    ("Hugin", rb"(?m)^(?:net|class \w+|(?:discrete )?node \w+)\s*\{(?!\s*type)", _PYAGRUM),
    ("XDSL", rb"<smile\b", _PYAGRUM),
    ("XMLBIF", rb"(?i)<(?:!DOCTYPE )?BIF[\s>]", _PGMPY),
    ("DSC", rb'(?m)^belief network *(?:"|\r?$)|^node \w+\s*\{\s*type *:', _BNLEARN),
]


def path_of(options: Options) -> Path:
    if options.line.folder is None:
        raise options.line.error(Text("no file may be read from here"))
    return options.line.folder / options.path


@contextmanager
def file_start(options: Options) -> Iterator[bytes]:
    """The first bytes of the file. Within the block, the system's errors are the user's."""
    path = path_of(options)
    try:
        if not path.is_file():
            names = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
            meant = nearest(path.name, names)
            hint = (
                Text("did you mean {name}?", name=meant) if meant else Text("a path starts from the problem's folder")
            )
            raise InputError(Text("there is no file {path}", path=options.path), hint)
        with path.open("rb") as file:
            start = file.read(1 << 16)
        for name, look, command in _OTHER_FORMATS:
            if re.search(look, start.removeprefix(b"\xef\xbb\xbf")):
                cause = Text("{path} is in the {name} format, which is not read", path=options.path, name=name)
                raise InputError(cause, Text("convert it with\n    {command}", command=command.format(options.path)))
        yield start
    except OSError as error:
        raise InputError(Text("{path} cannot be read: {why}", path=options.path, why=system_reason(error))) from None


def encoding_remarks(encoding: str) -> list[Text]:
    return [] if encoding == "UTF-8" else [Text("The encoding is {name}.", name=encoding)]
