"""What a name that the file does not declare says about events that it has: `AB`, `不合格`, `notA`, `AUB`."""

import re
from collections.abc import Iterator, Sequence

from ...language import InputError, Text
from ...language.characters import HAN
from ...language.errors import write_either
from ..syntax.keywords import CLAUSES
from ..syntax.line import Line
from ..syntax.nodes import Node
from ..syntax.parser import Parser
from ..syntax.tokens import Token, tokenise
from .letters import LETTER_SIGNS, LOOK_ALIKES, MACRONS, NEGATIONS, Letter, lettered, run_together
from .scope import Scope

_JOINS = {**LETTER_SIGNS, "and": "and", "or": "or", "_and_": "and", "_or_": "or", "交": "and", "与": "and", "并": "or"}
PARITIES = (*CLAUSES.spellings["is even"], *CLAUSES.spellings["is odd"])
_MAY_JOIN = re.compile(r"[UIV交与并]|[奇偶]数$|.非$|_(?:and|or)_|(?:^|[^a-z])(?:[unvl]|and|or)(?![a-z])")
_MAY_DENY = re.compile(f"^[nN][oO]|[非不未没无{MACRONS}]|事件|发生")
_COUNTERS = "次个只件名张颗枚位台支本粒道发"
_BEFORE_A_SIGN = ("name", "quoted", "number", ")", "]", "}", "'")
_AFTER_A_SIGN = ("name", "quoted", "number", "(", "[", "{", "not", "bar")


def letters_of(name: str, scope: Scope) -> Sequence[Letter] | None:
    """The events that all happen, each perhaps denied, if the name is more than a name."""
    letters = run_together(name)
    if name.isascii() and len(letters) == 1:
        return None
    if _MAY_DENY.search(name) and (denied := _denied(name, scope)):
        return [denied]
    if not letters:
        return None
    is_marked = any(letter.mark == "bar" for letter in letters) or any(letter.mark for letter in letters[1:])
    known = [scope.is_event(letter.name) for letter in letters]
    if not (is_marked or (len(letters) > 1 and any(known))) or (re.search(f"[{HAN}]", name) and scope.has(name)):
        return None
    apart = " and ".join(("not " if letter.mark else "") + letter.name for letter in letters)
    if not (is_marked or all(known)):
        if not scope.is_event("U") and re.fullmatch("[^U]+(?:U[^U]+)+", name):
            cause, apart = Text("{name} could be one event or a union", name=name), name.replace("U", " or ")
        else:
            cause = Text("{name} could be one event or an intersection", name=name)
        raise InputError(cause, write_either(apart, f'"{name}"'))
    if letters[0].mark in NEGATIONS and not any(letter.mark for letter in letters[1:]):
        whole = f"{letters[0].mark}({name.removeprefix(letters[0].mark)})"
        cause = Text("{found} could deny all of it or only its first part", found=name)
        raise InputError(cause, write_either(whole, apart))
    return letters


def _denied(name: str, scope: Scope) -> Letter | None:
    for rest, mark in _denials(name):
        is_several = len(letters := lettered(rest)) > 1 and any(scope.is_event(letter.name) for letter in letters)
        if rest and scope.is_event(rest) and not is_several and (name[0] in "非不未" or not scope.has(name)):
            return Letter(rest, mark)
    return None


def _denials(name: str) -> Iterator[tuple[str, str]]:
    """Each event that the name could be about, with the word that denies it. `A发生` denies nothing."""
    if name.isascii():
        if found := re.match(r"(?i:not|non)(?:_|(?=[A-Z]))|(?i:no)(?:_|(?=[A-Z][a-z]))|(?i:non)(?=[a-z]{4})", name):
            rest = name[found.end() :]
            yield from ((own, "not") for own in (rest, rest[:1].lower() + rest[1:]) if own == rest or len(own) > 2)
        return
    yield from ((name.removeprefix(mark), mark) for mark in NEGATIONS if name.startswith(mark))
    if name[0] == "无":
        yield "有" + name[1:], "没"
    if re.fullmatch(f"(?:.[{MACRONS}])+", name):
        yield name[::2], "bar"
    found = re.fullmatch("(?:事件)?(.+?)(?:((?:没有|[不未没])发生|的对立事件)|发生)?", name)
    if found and found[1] != name:
        yield found[1], "非" if found[2] else ""
    for found in re.finditer("(?<=.)(?:没有?|[不未])(?=.)", name[:40]):
        yield name[: found.start()] + name[found.end() :], "非"


def without_counter(name: str, scope: Scope) -> str:
    """`白球`, from the `个白球` of `3个白球`. A name that the file has wins, as in `2次品`."""
    if name[0] not in _COUNTERS or scope.has(name) or name in scope.drawings:
        return name
    rest = name[1:]
    return rest if not rest or scope.is_event(rest) or _denied(rest, scope) else name


def with_signs(line: Line, node: Node, scope: Scope) -> Node:
    """An event parsed again, if a letter in it is typed for a sign, or `3C2` in it was taken for a number."""
    if not _may_differ(node):
        return node
    tokens, found = tokenise(line, node.start, node.end, is_event=True), list[Token]()
    for token, after in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        before = found[-1] if found else None
        is_joined = token.kind == "name" and _MAY_JOIN.search(token.text) and not _stands(token.text, before, scope)
        found += _split(line, token, before, after, scope) if is_joined else [token]
    return Parser(line, tokens=found, is_event=True).all_as(Parser.conditional)


def _stands(name: str, before: Token | None, scope: Scope) -> bool:
    """Whether the file has this name, and it could stand here. A number cannot stand after an event."""
    if len(name) > 1:
        return scope.has(name)
    follows_number = before is not None and (before.kind == "number" or before.text in scope.variables)
    return scope.is_event(name) or (follows_number and (name in scope.constants or name in scope.variables))


def _may_differ(node: Node) -> bool:
    if node.kind == "name":
        return bool(_MAY_JOIN.search(node.text))
    return node.kind == "counting" or any(map(_may_differ, node.children))


def _split(line: Line, token: Token, before: Token | None, after: Token, scope: Scope) -> list[Token]:
    name = token.text
    follows, precedes = bool(before and before.kind in _BEFORE_A_SIGN), after.kind in _AFTER_A_SIGN
    if name.endswith(PARITIES) and (parity := _parity(token, follows, scope)):
        return parity
    # In `H I J` it is the next letter.
    if name in LOOK_ALIKES and before and follows and precedes and before.text != chr(ord(name) - 1):
        cause = Text("{name} could be a new event, or be typed for {meant}", name=name, meant=LOOK_ALIKES[name])
        raise line.two_readings(token.start, cause, LOOK_ALIKES[name], f"and {name} and")
    if name.endswith("非") and after.kind == "(" and run_together(name[:-1]):
        return [token._replace(text=name[:-1], end=token.end - 1), Token("not", "非", token.end - 1, token.end)]
    pieces = _pieces(name, scope)
    parts = pieces[::2]
    if len(pieces) == 1 or not (all(parts[1:-1]) and (parts[0] or follows) and (parts[-1] or precedes)):
        return [token]
    known = [_is_known(part, scope) for part in parts if part]
    if not all(known):
        if not all(run_together(part) for part in parts if part) or (all(parts) and ("U" in name or not any(known))):
            return [token]
        if all(parts):
            apart = " ".join(_JOINS[piece] if at % 2 else piece for at, piece in enumerate(pieces))
            cause = Text("{source} could be one event or several", source=name)
            raise line.two_readings(token.start, cause, apart, f'"{name}"')
    found, at = [], token.start
    for position, piece in enumerate(pieces):
        kind = _JOINS[piece] if position % 2 else "name"
        end = min(at + len(piece), token.end) if any(pieces[position + 1 :]) else token.end
        if piece:
            found.append(Token(kind, {"and": "∩", "or": "∪"}.get(kind, piece), at, end))
        at = end
    return found


def _parity(token: Token, follows: bool, scope: Scope) -> list[Token]:
    """`X为偶数` as `X is even`."""
    subject, words, at = token.text[:-3], token.text[-3:], token.end - 3
    denial = [Token("not", "not", at - 1, at)] if subject.endswith("不") else []
    subject = subject.removesuffix("不")
    if not (scope.is_random(Node("name", token.start, at, subject)) if subject else follows):
        return []
    first = [token._replace(text=subject, end=at - len(denial))] if subject else []
    parity = CLAUSES.english(words).removeprefix("is ")
    return [*first, Token("name", "is", at, at), *denial, Token("name", parity, at, token.end)]


def _pieces(name: str, scope: Scope) -> list[str]:
    """Events and signs by turns. A Latin letter is a sign only between capitals."""
    words = sorted((word for word in _JOINS if word in name and not scope.is_event(word)), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(words)})", name) if words else [name]
    if all(run_together(part) for part in pieces[::2] if part):
        return pieces
    words = [word for word in words if not word.isascii() or word[0] == "_"]
    return re.split(f"({'|'.join(words)})", name) if words else [name]


def _is_known(part: str, scope: Scope) -> bool:
    letters = run_together(part)
    return scope.is_event(part) or (bool(letters) and all(own.mark or scope.is_event(own.name) for own in letters))
