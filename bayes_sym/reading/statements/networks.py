"""`network:`."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from ...language import Text
from ...language.errors import write_it_as
from ...problem.facts import Reading
from ...verdict.facts import Fact
from ..bif import read_bif
from ..names.scope import Scope
from ..syntax.line import Line
from ..tables.options import NETWORK_WORDS, read_options
from ..tables.paths import encoding_remarks, path_of
from . import Reader


class NetworkReader(Reader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, self.options = line, read_options(line, start, NETWORK_WORDS)
        if not self.options.path:
            raise line.error(Text("name the file"), write_it_as("network: asia.bif"))
        self.path = path_of(self.options)

    def declare(self, scope: Scope) -> None:
        self.network, self.encoding = read_bif(self.options)
        for variable in self.network.graph.parts:
            scope.declare(variable)
            scope.written_in_full.add(variable)

    def entries(self, scope: Scope) -> Iterator[Any]:
        graph, tables, rescaled = self.network
        account = [
            Text(
                "Read {file} as a network. Variables: {nodes}. Arrows: {edges}. Probabilities: {entries}.",
                file=self.options.path,
                nodes=len(tables),
                edges=len(graph.edges),
                entries=sum(len(table.weights) for table in tables),
            )
        ]
        count, names = rescaled.total(), ", ".join(map(str, list(rescaled)[:8])) + (", …" if len(rescaled) > 8 else "")
        if rescaled and self.options.normalise:
            account.append(
                Text(
                    "Rows that did not add up to 1 were rescaled: {count} in all, in the tables of {names}.",
                    count=count,
                    names=names,
                )
            )
        elif rescaled:
            account.append(
                Text(
                    "Rows within 1e-6 of adding up to 1 were rescaled: {count} in all, in the tables of {names}.",
                    count=count,
                    names=names,
                )
            )
        yield Reading([*account, *encoding_remarks(self.encoding)])
        yield Fact(self.line.number, (graph, *tables), "network", origin=Text("the network's tables"))
