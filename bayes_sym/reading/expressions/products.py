"""How the factors of a product group, and the products that could be read in two ways."""

import re

from ...language import InputError, Text
from ...language.errors import write_it_as
from ...terms import limits
from ..names.mentions import PROSE, function_at, is_applied, is_function, is_word
from ..names.misuse import wrong_arguments
from ..names.scope import without_coefficient
from ..names.slips import check_constant
from ..syntax.keywords import FUNCTIONS, MOMENTS
from ..syntax.nodes import Node, argument_of, is_integer, unbracketed
from ..syntax.tokens import Token, recurring
from .context import Context

LETTERS = re.compile(r"[^\W\d_A-Z][0-9]*")  # those that make a product when run together, as in `pq`
_FUNCTIONS = "P, E, Var, SD, Cov, odds, sqrt, abs, max, min, C, sum, count"
_UNKNOWNS = "pqxyab"
_NO_SIGN = Token("", "", 0, 0)


class Product:
    """In its `node`, each of `p(A)`, `50 percent` and the `1/3` of `1/6 ÷ 1/3` is one factor."""

    def __init__(self, context: Context, node: Node, inside: bool, has_variables: bool) -> None:
        self.context, self.scope, self.line, self.inside = context, context.scope, context.line, inside
        self.has_variables = has_variables
        slashes = sum(sign.kind == "/" for sign in node.signs)
        if slashes > 2 * limits.NESTING and not all(child.kind == "number" for child in node.children):
            raise InputError(Text("this is nested too deeply"))
        self.node = self._with_functions(node) if slashes < len(node.signs) else node
        for position in range(len(self.node.signs)):
            self._check(position)
        if slashes > 1:
            self.node = self._with_fractions(self.node)

    def _with_functions(self, node: Node) -> Node:
        children, signs, position = list[Node](), list[Token](), 0
        while position < len(node.children):
            child, size = node.children[position], 1
            after = node.children[position + 1 : position + 3]
            is_factor = self.has_variables and self.scope.is_variable(child.text)  # as in D(D - 1)
            if (word := function_at(node, position)) and not (is_factor or (self.inside and word in ("P", "odds"))):
                if is_function(self.scope, child, argument_of(after[0])):
                    if (own := without_coefficient(child.text)) != child.text and word in MOMENTS.spellings:
                        children.append(child._replace(text=child.text[0], end=child.start + 1))
                        signs.append(Token("beside", "", child.start + 1, child.start + 1))
                        child = child._replace(text=own, start=child.start + 1)
                    child, size = _called(word, child, after[0]), 2
            elif child.kind == "number" and after and node.signs[position].kind == "beside":
                words = [own.text.lower() for own in after if own.kind == "name" and not self.scope.is_sure(own.text)]
                if words[:1] in (["percent"], ["pct"]) or words == ["per", "cent"]:
                    size = 3 if words[0] == "per" else 2
                    if after[0].text.lower() == words[0] and child.text[-1].isdigit():
                        child = child._replace(text=child.text + "%", end=after[size - 2].end)
                    else:
                        size = 1
            children.append(child)
            position += size
            signs += node.signs[position - 1 : position]
        return node._replace(children=tuple(children), signs=tuple(signs))

    # Divisions

    def _looseness(self, node: Node, position: int) -> int:
        """A slash with spaces holds less tightly than one without, and ÷ less than either. Other signs give -1."""
        sign = node.signs[position] if 0 <= position < len(node.signs) else _NO_SIGN
        if sign.kind != "/":
            return -1
        if sign.text != "/":
            return 0 if sign.text == "in" else 3
        return 2 if sign.start > node.children[position].end or sign.end < node.children[position + 1].start else 1

    def _with_fractions(self, node: Node) -> Node:
        """What a looser sign divides by is a whole fraction."""
        for level in (0, 1, 2):
            children, signs, is_divisor = [node.children[0]], list[Token](), False
            for position, (sign, child) in enumerate(zip(node.signs, node.children[1:], strict=True)):
                own = self._looseness(node, position)
                if own == level and (is_divisor or not level):
                    pair = Node("multiply", children[-1].start, child.end, "", (children[-1], child), (sign,))
                    children[-1] = Node("group", pair.start, pair.end, "", (pair,))
                else:
                    is_divisor = own > level
                    children.append(child)
                    signs.append(sign)
            node = node._replace(children=tuple(children), signs=tuple(signs))
        return node

    def _check_slashes(self, position: int) -> None:
        node, level = self.node, self._looseness(self.node, position)
        sides = node.children[position : position + 4]
        run = 3 if self._looseness(node, position + 2) == level else 2
        texts = list(map(self.context.source, sides))
        is_fraction = run == 2 and is_integer(sides[1]) and is_integer(sides[2])
        if run == 3:
            first, second = "({}/{}) / ({}/{})".format(*texts), "(({}/{})/{})/{}".format(*texts)
        elif is_fraction and (texts[1] == "1" or not is_integer(sides[0])):
            first, second = "{} / ({}/{})".format(*texts), "({}/{}) / {}".format(*texts)
        else:
            return
        found = self.line.text[sides[0].start : sides[run].end]
        raise self.line.two_readings(
            sides[0].start, Text("{found} does not say which / comes last", found=found), first, second
        )

    # Pairs of factors

    def _check(self, position: int) -> None:
        node = self.node
        sign, (left, right) = node.signs[position], node.children[position : position + 2]
        if sign.kind == "/":
            self._check_division(position, left, right)
        elif sign.kind == "x" and {sign.text, sign.text[0]} & self.scope.parameter_names:
            cause = Text("{name} could mean times, or the parameter {name}", name=sign.text[0])
            raise self.line.error(cause, Text("write × or * for times, also before the parameter"), sign.start)
        elif sign.kind == "beside":
            self._check_words(position, left, right)
            self._check_side_by_side(position, left, right)
        elif sign.text in ("·", "•", "\\cdot") and left.end == sign.start:
            self._check_raised_point(position, left, right)

    def _either(self, left: Node, right: Node, cause: Text, first: str, second: str) -> InputError:
        """`{0}` and `{1}` in the two readings are the two factors."""
        texts = self.context.source(left), self.context.source(right)
        return self.line.two_readings(left.start, cause, first.format(*texts), second.format(*texts))

    def _text(self, left: Node, right: Node) -> str:
        return self.line.text[left.start : right.end]

    def _check_division(self, position: int, left: Node, right: Node) -> None:
        level = self._looseness(self.node, position)
        if level == 0 and 1 in (self._looseness(self.node, position - 1), self._looseness(self.node, position + 1)):
            cause = Text(
                "{found} could bind more or less tightly than what is beside it", found=self._text(left, right)
            )
            raise self.context.error(left, cause, Text("add brackets"))
        if level in (1, 2) and self._looseness(self.node, position + 1) == level:
            self._check_slashes(position)
        if level == 1 and left.text == "1" and re.fullmatch("[0-9]%", right.text):
            cause = Text(
                "{found} could be a fraction of 1%, or a division by {bottom}",
                found=self._text(left, right),
                bottom=right.text,
            )
            raise self._either(left, right, cause, f"{{0}}/{right.text[0]}00", "{0} / ({1})")
        if not self.inside:
            check_constant(self.line, argument_of(right), self.scope)
            if left.text != "e":
                check_constant(self.line, left, self.scope)

    def _check_side_by_side(self, position: int, left: Node, right: Node) -> None:
        if position and self.node.signs[position - 1].kind == "/":
            raise after_a_slash(self.context, right)
        if _is_numeral(right) and left.kind not in ("factorial", "counting"):
            cause = Text("{pair} could be a product, or one mixed number", pair=self._text(left, right))
            raise self.context.error(right, cause, Text("write * for a product, or + for a mixed number"))
        is_decimal = left.kind == "number" and re.fullmatch(r"[0-9]*\.[0-9]+", left.text)
        if is_decimal and right.kind == "group" and is_integer(period := right.children[0]):
            cause = Text("{found} could be a recurring decimal, or a product", found=self._text(left, right))
            raise self._either(left, right, cause, recurring(left.text, period.text), f"{{0}} × {period.text}")
        if left.kind == "power" and left.end == right.start and right.kind == "name" and right.text in ("n", "k", "m"):
            self._check_exponent(left, right)
        if is_applied(self.node, position):
            self._check_not_a_function(left, unbracketed(argument_of(right)))

    def _check_exponent(self, power: Node, letter: Node) -> None:
        """`(1/2)^2n`. With a letter that seldom counts anything, as in `p^2q`, it is a product."""
        exponent = power.children[1]
        if is_integer(exponent) and self.line.folded[exponent.start - 1] in "^*":
            cause = Text("in {found}, the power could be taken first or last", found=self._text(power, letter))
            inside = f"{self.line.text[power.start : exponent.start]}({self._text(exponent, letter)})"
            raise self.line.two_readings(power.start, cause, inside, f"{self.context.source(power)} × {letter.text}")

    def _check_raised_point(self, position: int, left: Node, right: Node) -> None:
        """`0·3` and `2·5%`. Beside a fraction or another dot, as in `1/2·1/3` or `5·4·3`, a dot is times."""
        node, sign, digits = self.node, self.node.signs[position], argument_of(right)
        if not (is_integer(left) and digits.kind == "number" and re.fullmatch("[0-9]+[%‰]?", digits.text)):
            return
        around = [*node.signs[max(position - 1, 0) : position], *node.signs[position + 1 : position + 2]]
        is_product = right is not digits or sign.text == "\\cdot" or any(own.text in ("/", sign.text) for own in around)
        is_decimal = left.text == "0" or digits.text[0] == "0" or digits.text[-1] in "%‰"
        is_fraction = position > 0 and node.signs[position - 1].kind == "/" and digits.text[0] != "0"
        if sign.end == right.start and ((is_decimal and not is_fraction) or not is_product):
            cause = Text("{found} could be a decimal, or a product", found=self._text(left, right))
            raise self._either(left, right, cause, "{0}.{1}", "{0} × {1}")

    def _check_not_a_function(self, name: Node, argument: Node) -> None:
        def is_known(text: str) -> bool:
            return self.scope.is_number(text) or self.scope.is_declared(text) or text in self.scope.letters

        if (word := FUNCTIONS.english(name.text)) in ("max", "min", "distinct") and not is_known(name.text):
            if self.context.is_waiting:
                raise wrong_arguments(name.text, Text("inside first( ), only count and sum go over the draws so far"))
            raise wrong_arguments(name.text, write_it_as(f"{word}(X[1..3])"))
        is_product = self.scope.factors_of(name.text) or all(map(is_known, LETTERS.findall(name.text) or [""]))
        if self.inside or is_known(name.text) or is_product:
            return
        if len(name.text) > 1 or argument.kind != "add":
            raise self._not_a_function(name)

    def _not_a_function(self, name: Node) -> InputError:
        hint = Text("the functions are {names}; write * for a product", names=_FUNCTIONS)
        return self.context.error(name, Text("{name}( ) is not a function", name=name.text), hint)

    def _check_words(self, position: int, left: Node, right: Node) -> None:
        """A unit, a word of a sentence or a slip of the keys, which the file has nowhere else as a parameter."""
        if self.inside or is_applied(self.node, position):
            return
        if self._is_new(left) and (left.text.lower() in PROSE or left.text in self.scope.doubted):
            raise self._stray_word(left)
        word = unbracketed(right)
        if not self._is_new(word) or (word is right and is_applied(self.node, position + 1)):
            return
        is_glued = left.end == right.start and len(word.text) == 1 and word.text.isascii()
        is_slip = is_glued and (word.text in "eEoOl" or ("." in left.text and word.text not in _UNKNOWNS))
        is_unit = left.kind == "number" and self.scope.uses.get(word.text) == 1 and (is_word(word.text) or is_slip)
        if is_unit or word.text.lower() in PROSE:
            raise self._stray_word(word)

    def _is_new(self, node: Node) -> bool:
        if node.kind != "name" or self.scope.uses.get(node.text, 0) > self.scope.doubted.get(node.text, 1):
            return False
        if self.scope.has(node.text) or node.text in self.scope.event_names or self.scope.factors_of(node.text):
            return False
        if self.context.numbers.bare_moment(node):
            return False
        letters = LETTERS.findall(node.text)
        is_product = len(letters) > 1 and "".join(letters) == node.text and all(map(self.scope.is_number, letters))
        return not is_product and (self.scope.uses.get(node.text) == 1 or not self.scope.is_sure(node.text))

    def _stray_word(self, word: Node) -> InputError:
        if word.text in ("log", "ln", "lg", "exp", "sqrt", "sin", "cos", "tan"):
            return self._not_a_function(word)
        cause = Text("{name} is not a word of the notation, nor a parameter anywhere else", name=word.text)
        hint = Text("leave it out, or write {quoted} for a parameter", quoted=f'"{word.text}"')
        return self.context.error(word, cause, hint)


def after_a_slash(context: Context, node: Node) -> InputError:
    cause = Text("a product after / could be (a / b) c or a / (b c)")
    return context.error(node, cause, Text("add brackets, or write * for the first reading"))


def _called(word: str, name: Node, argument: Node) -> Node:
    if argument.kind == "power":
        base, exponent = argument.children
        return argument._replace(start=name.start, children=(_called(word, name, base), exponent))
    return Node("call", name.start, argument.end, word, argument.children)


def _is_numeral(node: Node) -> bool:
    if node.kind == "frac":
        return all(unbracketed(side).kind == "number" for side in node.children)
    return node.kind == "number" or (node.kind == "power" and _is_numeral(node.children[0]))
