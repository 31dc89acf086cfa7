"""The errors for a name that is used as something that it is not."""

from ...language import InputError, Text
from ...terms.base import Term
from ...terms.events import Event
from ...terms.quantities import free_indices


def not_listed(name: str) -> InputError:
    hint = Text("list them, as {example}", example=f"{name} in {{1..6}}")
    return InputError(Text("this needs the values of {name}", name=name), hint)


def not_an_event(name: object, example: Event) -> InputError:
    hint = Text("name one of its values, as {example}, or sum over it", example=example)
    return InputError(Text("{name} is a variable, not an event", name=name), hint)


def require_closed(term: Term) -> None:
    """No variable in it may stand for each of its values."""
    if indices := free_indices(term):
        raise not_an_event(indices[0].over, indices[0].over.cases[0])


def declared_twice(name: str) -> InputError:
    cause = Text("{name} already has a meaning", name=name)
    return InputError(cause, Text("declare each name once, above its parts"))


def wrong_arguments(function: str, hint: Text | None = None) -> InputError:
    return InputError(Text("{name}( ) cannot be used like this", name=function), hint)
