"""A typist, who makes up a problem and writes it in one of the ways that people do.

Values come from a list of outcomes, and not from the product. `is_doubtful` says that a spelling was used which may
be refused.
"""

from fractions import Fraction
from itertools import product
from math import comb, factorial, perm

NAMES = [("A", "B", "C"), ("A1", "A2", "A3"), ("甲", "乙", "丙"), ("rain", "wind", "late"), ("下雨", "刮风", "迟到")]
OUTCOMES = list(product([True, False], repeat=3))
RAISED, LOWERED = (str.maketrans("0123456789", digits) for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
FULL_WIDTH = str.maketrans("()=?|,;:%+", "（）＝？｜，；：％＋")
SUM, PRODUCT, FRACTION, ATOM = range(4)


class Typist:
    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice
        self.names = self.pick(NAMES)
        self.is_lettered = self.names[0] in ("A", "A1", "甲")
        self.is_doubtful = False
        weights = [chance.randint(1, 4) for _ in OUTCOMES]
        self.shares = {
            outcome: Fraction(weight, sum(weights)) for outcome, weight in zip(OUTCOMES, weights, strict=True)
        }

    def choose(self, plain, doubtful=()):
        if doubtful and self.chance.random() < 0.06:
            self.is_doubtful = True
            return self.pick(doubtful)
        return self.pick(plain)

    # Events, each as its text and its outcomes

    def literal(self, at, happens):
        name = self.names[at]
        if name[-1].isdigit():
            name = self.pick([name, name.translate(LOWERED), f"A_{name[1]}"])
        outcomes = {outcome for outcome in OUTCOMES if outcome[at] == happens}
        if happens:
            return name, outcomes
        ways = [f"not {name}", f"~{name}", f"¬{name}", f"{name}'", f"{name}^c", f"{name}ᶜ", rf"\overline{{{name}}}"]
        ways += [f"非{name}", f"没{name}", f"没有{name}", f"{name}不发生", f"!{name}"]
        ways += [f"{name[0]}\u0304{name[1:]}"] * self.is_lettered + [f"not_{name}"] * name.isascii()
        doubtful = [f"non-{name}", f"-{name}", f"no {name}", *[f"{name}c", f"{name}bar"] * self.is_lettered]
        return self.choose(ways, doubtful), outcomes

    def event(self, depth=2):
        if not depth or self.chance.random() < 0.3:
            return self.literal(self.chance.randrange(3), self.chance.random() < 0.7)
        if depth == 1 or self.chance.random() < 0.5:
            sides = [self.literal(at, self.chance.random() < 0.7) for at in self.chance.sample(range(3), 2)]
        else:
            sides = [(f"({text})", outcomes) for text, outcomes in (self.event(depth - 1), self.event(depth - 1))]
        (left, first), (right, second) = sides
        are_letters = self.is_lettered and all(side.rstrip("'") in self.names for side in (left, right))
        if self.chance.random() < 0.5:
            ways = [" and ", " & ", "∩", " ∩ ", "且", r" \cap ", " n ", *["", " ", "n", "交"] * are_letters]
            return left + self.choose(ways, [".", "*", "和", " x ", " ^ "]) + right, first & second
        ways = [" or ", " OR ", "∪", "或", "或者", r" \cup ", " U ", " u ", *["U", "+", "并"] * are_letters]
        return left + self.choose(ways, [" V ", " || "]) + right, first | second

    def share(self, outcomes):
        return sum(map(self.shares.get, outcomes), Fraction())

    def probability(self):
        (text, outcomes), (given, condition) = self.event(), self.event(1)
        value = self.share(outcomes)
        if self.chance.random() < 0.5:
            text += self.choose(["|", " | ", " given ", r" \mid "], ["/", " if ", " I ", "; "]) + given
            value = self.share(outcomes & condition) / self.share(condition)
        if value < 1 and self.chance.random() < 0.1:
            return f"{self.pick(['odds', '几率'])}({text})", value / (1 - value), ATOM
        return (
            self.pick(["P({})", "P({})", "p({})", "Pr({})", "P[{}]", r"\Pr\left({}\right)"]).format(text),
            value,
            ATOM,
        )

    # Numbers, each as its text, its value and how tightly it holds together

    def numeral(self, value):
        top, bottom = value.numerator, value.denominator
        ways = [(f"{top}/{bottom}", FRACTION), (rf"\frac{{{top}}}{{{bottom}}}", ATOM), (f"{top} in {bottom}", PRODUCT)]
        doubtful = [(f"{top}:{bottom}", SUM)] * (top == 1)
        if 100 % bottom == 0 and value < 1:
            decimal, percent = str(float(value)), int(value * 100)
            ways += [(text, ATOM) for text in (decimal, decimal[1:], f"{percent}%", f"{percent} %", f"{percent}e-2")]
            ways += [(f"{percent} percent", PRODUCT)]
            doubtful += [(decimal.replace(".", mark), ATOM) for mark in ",·。"] + [(decimal + "k", PRODUCT)]
        elif 9 % bottom == 0 and value < 1:
            digit = int(value * 9)
            ways += [
                (text, ATOM) for text in (f"0.{digit}\u0307", rf"0.\overline{{{digit}}}", f"0.{digit}{digit}\u0304")
            ]
            doubtful += [(f"0.{digit}({digit})", ATOM), (f"0.{digit}{digit}…", ATOM), (f"0.{digit}r", PRODUCT)]
        text, level = self.choose(ways, doubtful)
        return text, value, level

    def counting(self):
        total = self.chance.randint(3, 9)
        chosen = self.chance.randint(1, total)
        low, high = str(total).translate(LOWERED), str(chosen).translate(RAISED)
        letter, value = self.pick([("C", comb(total, chosen)), ("A", perm(total, chosen)), ("!", factorial(total))])
        if letter == "!":
            return self.pick([f"{total}!", f"({total + 1} - 1)!"]), Fraction(value), ATOM
        ways = [f"{letter}({total}, {chosen})", f"{letter}{low}{high}", f"{letter}_{{{total}}}^{{{chosen}}}"]
        ways += [f"{letter}_{total}^{chosen}", f"{total}{'C' if letter == 'C' else 'P'}{chosen}"]
        ways += [rf"\binom{{{total}}}{{{chosen}}}"] * (letter == "C")
        # The file has A1, A2 and A3, so A₃² would be about one of those.
        ways = ways[:1] if letter == "A" and "A3" in self.names else ways
        return self.pick(ways), Fraction(value), ATOM

    def number(self, depth=2):
        if not depth or self.chance.random() < 0.25:
            value = Fraction(self.chance.randint(1, 8), self.pick([9, 10, 20, 11, 25]))
            return self.pick([self.probability, self.probability, self.counting, lambda: self.numeral(value)])()
        left, right = self.number(depth - 1), self.number(depth - 1)
        kind = self.pick("+-*/" if right[1] else "+-*")
        if kind in "+-":
            sign = self.pick([kind, f" {kind} ", " − " if kind == "-" else " + "])
            value = left[1] + right[1] if kind == "+" else left[1] - right[1]
            return self.within(left, PRODUCT) + sign + self.within(right, PRODUCT), value, SUM
        if kind == "*":
            sign = self.pick(["*", " * ", "×", " × ", " · ", r" \times "])
            return self.within(left, PRODUCT) + sign + self.within(right, FRACTION), left[1] * right[1], PRODUCT
        if self.chance.random() < 0.2:
            return rf"\frac{{{left[0]}}}{{{right[0]}}}", left[1] / right[1], ATOM
        sign = self.choose([" / ", "÷", " ÷ ", r" \div "], ["/"] * (left[2] == right[2] == FRACTION))
        return self.within(left, FRACTION) + sign + self.within(right, FRACTION), left[1] / right[1], PRODUCT

    def within(self, number, level):
        return number[0] if number[2] >= level else self.pick(["({})", "[{}]"]).format(number[0])

    # Files

    def problem(self):
        """The text, and the answer to its one task."""
        facts = []
        for outcome, share in self.shares.items():
            event = " and ".join(
                name if happens else f"not {name}" for name, happens in zip(self.names, outcome, strict=True)
            )
            facts.append(f"P({event}){self.pick(['=', ' = '])}{self.numeral(share)[0]}")
        joint = self.choose(["\n", "\n", "; ", ", ", "，", "。\n", ".\n", " # a; b\n"], [" ", "\t"])
        text, value, _ = self.number()
        label = self.pick(["", "", "(1) ", "(b) ", "a) ", "2. ", "①", "Q3: ", "第1问 "])
        task = self.pick(["{} = ?", "{} = ?", "{} =?", "求 {}", "求：{}。", "Find {}", "{} = ____"]).format(text)
        problem = self.pick(["", "", "已知", "已知：", "Given "]) + joint.join(facts) + "\n" + label + task
        is_full_width = "\\" not in problem and self.chance.random() < 0.3
        return problem.translate(FULL_WIDTH) if is_full_width else problem, value
