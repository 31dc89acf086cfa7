"""Kinds of character: Chinese ones, and those that a user's text must not bring into an output."""

import re

HAN = "\u3400-\u9fff"  # for the inside of a pattern's [ ]
CHINESE = "[\u3000-\u9fff\uff00-\uffef]"  # with its stops


def starts_with_han(text: str) -> bool:
    return HAN[0] <= text[:1] <= HAN[-1]


def starts_east_asian(text: str) -> bool:
    """One such character is a word, where a Latin or Greek one is a letter."""
    return text[:1] > "\u2e7f"


def for_xml(text: str) -> str:
    """With a space for what XML cannot hold."""
    return re.sub("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def on_one_line(text: str) -> str:
    """With a space also for a tab, and for whatever would end a line."""
    return re.sub("[\t\n\x7f-\x9f\u2028\u2029]", " ", for_xml(text))


def for_a_terminal(text: str) -> str:
    """With a space for whatever would drive it."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
