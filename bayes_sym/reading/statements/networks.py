"""`network:`."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from ...language import Text
from ...problem.facts import Fact, Reading
from ..bif import read_bif
from ..line import Line
from ..scope import Scope
from ..syntax import Parser
from . import Reader


class NetworkReader(Reader):
    def __init__(self, line: Line, start: int, following: deque[Line]) -> None:
        self.line, text = line, line.text[start:].strip()
        is_quoted = line.folded[start:].lstrip().startswith('"')
        if is_quoted:
            parser = Parser(line, start)
            self.name = parser.take().text
            parser.finish()
        else:
            self.name = text.partition("#")[0].strip()
        if not self.name:
            raise line.error(Text("name the file"), Text("write it as {example}", example="network: asia.bif"))
        if line.folder is None:
            raise line.error(Text("no file may be read from here"))
        self.path = line.folder / self.name

    def declare(self, scope: Scope) -> None:
        self.network = read_bif(self.path, self.name)
        for variable in self.network.graph.args:
            scope.declare(variable)
            scope.written_in_full.add(variable)

    def entries(self, scope: Scope) -> Iterator[Any]:
        graph, tables, rescaled = self.network
        account = [
            Text(
                "Read {file} as a network of {nodes} variables, {edges} arrows and {entries} probabilities.",
                file=self.name,
                nodes=len(tables),
                edges=len(graph.edges),
                entries=sum(len(table.weights) for table in tables),
            )
        ]
        if rescaled:
            names = ", ".join([*map(str, list(rescaled)[:8]), *["…"] * (len(rescaled) > 8)])
            account.append(
                Text(
                    "Rows within 1e-6 of adding up to 1 were rescaled: {count} in all, in the tables of {names}.",
                    count=sum(rescaled.values()),
                    names=names,
                )
            )
        yield Reading(account)
        yield Fact(self.line.number, (graph, *tables), "network", origin=Text("the network's tables"))
