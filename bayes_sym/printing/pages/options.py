"""The options of every output, checked when they are given."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...language import InputError, Text
from ...language.errors import choices_are
from ...language.text import LANGUAGES

DETAILS = ("answer", "steps", "full", "axioms")
MOST_DIGITS = 1000


def require_choice(option: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise _not_allowed(option, value, choices_are(choices))


def require_whole(option: str, value: object, most: int) -> None:
    if not (isinstance(value, int) and 1 <= value <= most):
        raise _not_allowed(option, value, Text("give a whole number from 1 to {limit}", limit=most))


def _not_allowed(option: str, value: object, hint: Text) -> InputError:
    return InputError(Text("{option} cannot be {value}", option=option, value=str(value)), hint)


@dataclass(frozen=True)
class Options:
    lang: str = "en"
    detail: str = "steps"
    digits: int = 3
    fragment: bool = False

    def __post_init__(self) -> None:
        require_choice("lang", self.lang, LANGUAGES)
        require_choice("detail", self.detail, DETAILS)
        require_whole("digits", self.digits, MOST_DIGITS)
