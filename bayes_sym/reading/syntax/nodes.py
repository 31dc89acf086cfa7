"""The syntax tree. It is the same for events and numbers."""

from typing import NamedTuple

from .tokens import Token

NAMES = ("name", "quoted")  # the kinds of node that are one


class Node(NamedTuple):
    """`text` is a name, a numeral or a sign's spelling. In a list such as a sum, `signs` stand between the children."""

    kind: str
    start: int
    end: int
    text: str = ""
    children: tuple["Node", ...] = ()
    signs: tuple[Token, ...] = ()


def items(node: Node) -> tuple[Node, ...]:
    """The members of a list with commas, which may be a list of one."""
    return node.children if node.kind == "comma" else (node,)


def unbracketed(node: Node) -> Node:
    while node.kind == "group":
        node = node.children[0]
    return node


def argument_of(factor: Node) -> Node:
    while factor.kind == "power":
        factor = factor.children[0]
    return factor


def is_integer(node: Node) -> bool:
    return node.kind == "number" and node.text.isascii() and node.text.isdigit()


def brackets_after(node: Node, position: int) -> Node | None:
    """Where this factor of a product is a name, the brackets that follow it with no sign between, as in f(x)."""
    if node.kind != "multiply" or position >= len(node.signs) or node.signs[position].kind != "beside":
        return None
    argument = argument_of(node.children[position + 1])
    return argument if node.children[position].kind == "name" and argument.kind == "group" else None
